-- Tables that an older navd can ignore. They leave the database's version alone, so it can still start beside a newer
-- one. This runs at every start, after the migrations.

-- A map that takes the id again counts its revisions on from here, so an old ETag never matches it.
CREATE TABLE IF NOT EXISTS deleted_maps (
    id TEXT PRIMARY KEY,
    revision BIGINT NOT NULL
);
