-- Migrations run unchanged on SQLite and PostgreSQL. Never edit one that is released: add the next.
-- Times are milliseconds since 1970 by the database's clock, flags are 0 or 1, and BYTEA holds gzipped JSON.

-- A node's row is its lease. Deleting it frees all of its sessions in one step.
CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

-- A map is its document and the edits after document_revision. An upload draws a new generation.
CREATE TABLE maps (
    id TEXT PRIMARY KEY,
    generation BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    summary TEXT NOT NULL,
    import_warnings TEXT NOT NULL,
    document_revision BIGINT NOT NULL,
    document BYTEA NOT NULL
);

CREATE TABLE map_edits (
    map_id TEXT NOT NULL REFERENCES maps (id) ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    generation BIGINT NOT NULL,
    edit TEXT NOT NULL,
    PRIMARY KEY (map_id, revision)
);

-- The fence rises with every change of owner. A session is rested if its last owner let go of it in good order.
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    owner TEXT REFERENCES nodes (id) ON DELETE SET NULL,
    fence BIGINT NOT NULL,
    epoch BIGINT NOT NULL,
    realtime BIGINT NOT NULL,
    durable BIGINT NOT NULL,
    rested BIGINT NOT NULL,
    idle_timeout BIGINT,
    expires_at BIGINT,
    request_digest TEXT NOT NULL,
    summary TEXT NOT NULL
);
CREATE INDEX sessions_by_owner ON sessions (owner, realtime);

-- The map documents of checkpoints, stored once however many sessions share one.
CREATE TABLE documents (
    digest TEXT PRIMARY KEY,
    used_at BIGINT NOT NULL,
    document BYTEA NOT NULL
);

-- A session is its checkpoint and the log records after the checkpoint's position.
CREATE TABLE checkpoints (
    session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    document_digest TEXT NOT NULL REFERENCES documents (digest),
    state BYTEA NOT NULL
);
CREATE INDEX checkpoints_by_document ON checkpoints (document_digest);

CREATE TABLE session_log (
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    position BIGINT NOT NULL,
    attempt BIGINT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (session_id, position)
);
