import type { ImportOptions, MapDocument, MapSummary, SessionRequest, SessionSummary } from "./generated/types.js";
import { ifMatch, MAPS, NavMap, type RevisionOptions } from "./map.js";
import { freshKey } from "./retry.js";
import { SESSIONS, Session } from "./session.js";
import { type CallOptions, type ClientOptions, member, type Request, Transport } from "./transport.js";

/** The content of a file in any format that navd reads. */
export type MapFile = string | Blob | ArrayBuffer | Uint8Array;

export interface StartOptions extends CallOptions {
  /** By default a new one. */
  id?: string;
}

export interface UploadOptions extends StartOptions, RevisionOptions, ImportOptions {}

export interface RestoreOptions extends StartOptions, Omit<SessionRequest, "snapshot" | "map" | "from_session"> {}

/** A connection to navd. */
export class Client {
  readonly #transport: Transport;

  /** In a browser the URL may be relative to the page. */
  constructor(url = "http://127.0.0.1:7878", options: ClientOptions = {}) {
    this.#transport = new Transport(url, options);
  }

  /** Stores a map. With an `id` it replaces any map of that id. */
  async upload(map: MapFile | MapDocument, { id, ifRevision, signal, ...query }: UploadOptions = {}): Promise<NavMap> {
    const isFile = typeof map === "string" || map instanceof Blob || "byteLength" in map;
    const body = isFile ? (map as BodyInit) : JSON.stringify(map);
    const request = { route: MAPS, query, headers: ifMatch(ifRevision), body, signal };
    return new NavMap(this.#transport, await this.#create(request, id));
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
  start(request: SessionRequest, options: StartOptions = {}): Promise<Session> {
    return this.#start(JSON.stringify(request), options);
  }

  /** Starts a session that carries on from a snapshot. */
  restore(snapshot: string, { id, signal, ...settings }: RestoreOptions = {}): Promise<Session> {
    const rest = JSON.stringify(settings).slice(1);
    return this.#start(`{"snapshot":${snapshot}${rest === "}" ? "" : ","}${rest}`, { id, signal });
  }

  /** Opens a running session. */
  async session(id: string, { signal }: CallOptions = {}): Promise<Session> {
    return new Session(this.#transport, await this.#transport.json({ route: member(SESSIONS, id), signal }));
  }

  /** Lists every session. */
  sessions(call: CallOptions = {}): AsyncGenerator<SessionSummary> {
    return this.#list(SESSIONS, call);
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

  async #start(body: string, { id, signal }: StartOptions): Promise<Session> {
    return new Session(this.#transport, await this.#create({ route: SESSIONS, body, signal }, id));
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
