import type {
  FrameOptions,
  ImportOptions,
  MapDocument,
  MapSummary,
  SessionRequest,
  SessionSummary,
} from "./generated/types.js";
import { ifMatch, MAPS, NavMap, type RevisionOptions } from "./map.js";
import { type PointField, type Raised, raise, type With3D } from "./points.js";
import { freshKey } from "./retry.js";
import { SESSIONS, Session } from "./session.js";
import { type CallOptions, type ClientOptions, member, type Request, Transport } from "./transport.js";

/** The content of a file in any format that navd reads. */
export type MapFile = string | Blob | ArrayBuffer | Uint8Array;

interface CreateOptions extends CallOptions {
  /** By default a new one. */
  id?: string;
}

export interface UploadOptions extends CreateOptions, RevisionOptions, ImportOptions {
  /** Refuses the upload where a map of that id exists. */
  ifAbsent?: boolean;
}

export interface StartOptions extends CreateOptions {
  /** Narrows the session's first frame. */
  frame?: FrameOptions;
}

export interface RestoreOptions extends StartOptions, Omit<SessionRequest, "snapshot" | "map" | "from_session"> {}

/** A connection to navd. */
export class Client {
  readonly #transport: Transport;

  /** In a browser the URL may be relative to the page. */
  constructor(url = "http://127.0.0.1:7878", options: ClientOptions = {}) {
    this.#transport = new Transport(url, options);
  }

  /** Stores a map. With an `id` it replaces any map of that id. */
  async upload(map: MapFile | With3D<Partial<MapDocument>>, options: UploadOptions = {}): Promise<NavMap> {
    const { id, ifRevision, ifAbsent, signal, ...query } = options;
    const isFile = typeof map === "string" || map instanceof Blob || "byteLength" in map;
    const body = isFile ? (map as BodyInit) : this.#transport.encode("MapDocument", map);
    const headers = { ...ifMatch(ifRevision), ...(ifAbsent && { "If-None-Match": "*" }) };
    return new NavMap(this.#transport, await this.#create({ route: MAPS, query, headers, body, signal }, id));
  }

  /** Opens a stored map. */
  async map(id: string, { signal }: CallOptions = {}): Promise<NavMap> {
    return new NavMap(this.#transport, await this.#transport.json({ route: member(MAPS, id), signal }));
  }

  /** Lists every map. */
  maps(call: CallOptions = {}): AsyncGenerator<MapSummary> {
    return this.#list(MAPS, call);
  }

  /** Starts a session from a map, or forks one. */
  async start(request: With3D<SessionRequest>, options: StartOptions = {}): Promise<Session> {
    return this.#start(this.#transport.encode("SessionRequest", request), options);
  }

  /** Starts a session that carries on from a snapshot. */
  restore(snapshot: string, { id, frame, signal, ...settings }: RestoreOptions = {}): Promise<Session> {
    const rest = JSON.stringify(settings).slice(1);
    return this.#start(`{"snapshot":${snapshot}${rest === "}" ? "" : ","}${rest}`, { id, frame, signal });
  }

  /** Opens a running session. */
  async session(id: string, { signal }: CallOptions = {}): Promise<Session> {
    return new Session(this.#transport, await this.#transport.json({ route: member(SESSIONS, id), signal }));
  }

  /** Lists every session. */
  sessions(call: CallOptions = {}): AsyncGenerator<SessionSummary> {
    return this.#list(SESSIONS, call);
  }

  /**
   * Gives a point or a list of points from a reply in 3D, as in `to3d(agent, "position")` or `to3d(path, "points")`.
   * `height` is for those that the reply gives none, such as directions and all points of a flat map.
   */
  to3d<T extends object, Field extends PointField<T>>(reply: T, field: Field, height = 0): Raised<T[Field]> {
    return raise(reply, field, height, this.#transport.up);
  }

  /** Throws unless the server is alive. */
  async checkHealth({ signal }: CallOptions = {}): Promise<void> {
    await this.#transport.text({ route: "/healthz", signal });
  }

  /** Throws unless the server takes requests. */
  async checkReady({ signal }: CallOptions = {}): Promise<void> {
    await this.#transport.text({ route: "/readyz", signal });
  }

  /** Gives the server's metrics as OpenMetrics text. */
  metrics({ signal }: CallOptions = {}): Promise<string> {
    return this.#transport.text({ route: "/metrics", signal });
  }

  async #start(body: string, { id, frame, signal }: StartOptions): Promise<Session> {
    return new Session(this.#transport, await this.#create({ route: SESSIONS, query: frame, body, signal }, id));
  }

  /** Choosing the id here makes a retry safe. */
  #create<T>(request: Request, id = freshKey()): Promise<T> {
    return this.#transport.json({ ...request, method: "PUT", route: member(request.route, id) });
  }

  async *#list<T>(route: string, { signal }: CallOptions): AsyncGenerator<T> {
    let cursor: string | null = null;
    do {
      const page: { items: T[]; next: string | null } = await this.#transport.json({
        route,
        query: { cursor },
        signal,
      });
      yield* page.items;
      cursor = page.next;
    } while (cursor);
  }
}
