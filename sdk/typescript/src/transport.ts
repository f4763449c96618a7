import { Deadline } from "./deadline.js";
import { ApiError, inDoubt, NetworkError } from "./errors.js";
import { flatten } from "./flatten.js";
import type { TypeName } from "./generated/layouts.js";
import type { Up } from "./points.js";
import { Attempts, sleep } from "./retry.js";

export interface ClientOptions {
  /** An API key or a read key. */
  key?: string;
  /** The milliseconds that each attempt may take. Default 60,000. */
  timeout?: number;
  /** How often a temporary failure is tried again, where that cannot apply a change twice. Default 5. */
  retries?: number;
  /** The axis of 3D points that is their height. Default `y`. */
  up?: Up;
  /** In place of the global one. */
  fetch?: typeof fetch;
  /** In place of the global one, which Node has from version 22. The `ws` package's will do. */
  WebSocket?: new (
    url: string,
  ) => unknown;
}

export interface CallOptions {
  /** Gives the call up, which then throws the signal's reason. */
  signal?: AbortSignal;
}

export interface Request extends CallOptions {
  method?: string;
  route: string;
  query?: object;
  headers?: Record<string, string>;
  body?: BodyInit;
  /** False where the request would do harm by arriving twice. */
  repeatable?: boolean;
  /** In place of the client's. */
  retries?: number;
}

/** Sends requests, and sends them again where that is safe. */
export class Transport {
  readonly timeout: number;
  readonly retries: number;
  readonly up: Up;

  constructor(
    private readonly base: string,
    readonly options: ClientOptions,
  ) {
    this.timeout = options.timeout ?? 60_000;
    this.retries = options.retries ?? 5;
    this.up = options.up ?? "y";
    if (this.up !== "y" && this.up !== "z") throw new TypeError(`up must be "y" or "z", not "${this.up}"`);
  }

  /** Writes a request's body, which is of the API's type of that name. */
  encode(type: TypeName, request: object): string {
    return JSON.stringify(flatten(type, request, this.up));
  }

  url(route: string, query: object = {}): string {
    // `localhost:7878` is a URL too, whose scheme is `localhost`.
    if (/^[\w.-]+:\d/.test(this.base))
      throw new TypeError(`the URL "${this.base}" needs http:// or https:// before it`);
    const url = new URL(this.base.replace(/\/+$/, "") + route, globalThis.location?.href);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined && value !== null) url.searchParams.set(name, String(value));
    }
    return url.href;
  }

  text(request: Request): Promise<string> {
    return this.send(request, (response) => response.text());
  }

  async json<T>(request: Request): Promise<T> {
    const text = await this.text(request);
    try {
      return JSON.parse(text);
    } catch (cause) {
      throw inDoubt(new NetworkError(`the answer from ${this.url(request.route)} is not JSON`, { cause }));
    }
  }

  async delete(request: Request): Promise<void> {
    try {
      await this.text({ ...request, method: "DELETE" });
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404 && error.inDoubt)) throw error;
    }
  }

  /** The timeout and the retries cover `read` too. */
  async send<T>(request: Request, read: (response: Response) => Promise<T>): Promise<T> {
    const { method, body, signal } = request;
    const { key, fetch = globalThis.fetch } = this.options;
    const url = this.url(request.route, request.query);
    const headers = new Headers({ ...request.headers, ...(key && { Authorization: `Bearer ${key}` }) });
    const attempts = new Attempts(request.retries ?? this.retries, request.repeatable ?? true);
    for (;;) {
      const deadline = new Deadline(signal);
      const attempt = async () => {
        const response = await fetch(url, { method, headers, body, signal: deadline.signal });
        return response.ok ? { value: await read(response) } : { response, text: await response.text() };
      };
      const outcome = await deadline.within(this.timeout, attempt()).catch((cause: unknown) => ({ cause }));
      deadline.release();
      if ("value" in outcome) return outcome.value as T;
      signal?.throwIfAborted();
      const wait =
        "cause" in outcome
          ? attempts.afterNetwork(url, outcome.cause, deadline.signal.aborted)
          : attempts.afterRefusal(outcome.response, outcome.text);
      await sleep(wait, signal);
    }
  }
}

export function member(collection: string, id: string): string {
  // A URL would take these for steps along its path, however they were escaped.
  if (/^\.{0,2}$/.test(id)) throw new TypeError(`"${id}" cannot be an id in ${collection}`);
  return `${collection}/${encodeURIComponent(id)}`;
}
