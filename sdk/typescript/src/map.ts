import { Questions } from "./generated/questions.js";
import type { MapEdit, MapSummary } from "./generated/types.js";
import type { With3D } from "./points.js";
import { type CallOptions, member, type Transport } from "./transport.js";

export const MAPS = "/v1/maps";

export interface RevisionOptions extends CallOptions {
  /** Refuses the change unless the map is at this revision. */
  ifRevision?: number;
}

export interface EditOptions extends CallOptions {
  /** Applies the edit to any revision. An unanswered edit is then not sent again. */
  force?: boolean;
}

export function ifMatch(revision: number | undefined): Record<string, string> {
  return revision === undefined ? {} : { "If-Match": `"${revision}"` };
}

/** A stored map. Its answers include the edits made through it, whichever node gives them. */
export class NavMap extends Questions {
  constructor(
    transport: Transport,
    /** As last seen. */
    public summary: MapSummary,
  ) {
    super(transport, member(MAPS, summary.id), summary.id);
  }

  /** Fetches the summary again. */
  async refresh({ signal }: CallOptions = {}): Promise<MapSummary> {
    this.summary = await this.transport.json({ route: this.route, headers: this.fresh(), signal });
    return this.summary;
  }

  /** Applies all of the edit or none, unless the map has changed since this handle last saw it. */
  async edit(edit: With3D<MapEdit>, { force = false, signal }: EditOptions = {}): Promise<MapSummary> {
    this.summary = await this.transport.json({
      method: "PATCH",
      route: this.route,
      headers: ifMatch(force ? undefined : this.summary.revision),
      body: this.transport.encode("MapEdit", edit),
      repeatable: !force,
      signal,
    });
    return this.summary;
  }

  /** Deletes the map. Its sessions run on. */
  delete({ ifRevision, signal }: RevisionOptions = {}): Promise<void> {
    return this.transport.delete({ route: this.route, headers: ifMatch(ifRevision), signal });
  }

  protected override fresh(): Record<string, string> {
    return { "Navd-Min-Revision": String(this.summary.revision) };
  }
}
