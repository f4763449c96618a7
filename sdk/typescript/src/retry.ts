import { ApiError, type NavdError, NetworkError, TimedOutError } from "./errors.js";
import type { Problem } from "./generated/types.js";

const TEMPORARY = [408, 429, 502, 503, 504];
/** navd gives these before it changes anything. */
const UNAPPLIED = ["busy", "memory_full", "shutting_down", "slow_client"];
/** Node's names for a connection that never opened. Browsers do not tell. */
const UNSENT = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];
const LONGEST_WAIT = 60_000;

/** The tries of one request. Its methods give the milliseconds to wait before the next, or throw. */
export class Attempts {
  #failures = 0;
  #inDoubt = false;

  /** A repeatable request does no harm by arriving twice. */
  constructor(
    private readonly retries: number,
    private readonly repeatable: boolean,
  ) {}

  afterNetwork(url: string, cause: unknown, timedOut: boolean): number {
    const code = (cause as { cause?: { code?: string } } | undefined)?.cause?.code ?? "";
    this.#inDoubt ||= !UNSENT.includes(code);
    const error = timedOut
      ? new TimedOutError(`no answer from ${url} in time`)
      : new NetworkError(`no answer from ${url}: ${code || cause}${corsAdvice(url)}`, { cause });
    return this.#next(error, true, 0);
  }

  afterRefusal(response: Response, body: string): number {
    const error = new ApiError(problem(response, body));
    this.#inDoubt ||= error.status >= 500 && !UNAPPLIED.includes(error.code);
    return this.#next(error, TEMPORARY.includes(error.status), retryAfter(response.headers.get("retry-after") ?? ""));
  }

  #next(error: NavdError, temporary: boolean, least: number): number {
    const safe = this.repeatable || !this.#inDoubt;
    if (temporary && safe && ++this.#failures <= this.retries && least <= LONGEST_WAIT) {
      return least + backoff(this.#failures);
    }
    error.inDoubt = this.#inDoubt;
    throw error;
  }
}

/** Doubles, and is spread so that the clients of a restarted server do not all return at once. */
export function backoff(failures: number): number {
  return 125 * 2 ** Math.min(failures, 5) * (0.5 + Math.random() / 2);
}

export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, milliseconds);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function freshKey(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16).padStart(8, "0")).join("");
}

function problem({ status, statusText }: Response, body: string): Problem {
  const foreign = { status, title: statusText, code: "http_error", detail: body.slice(0, 200) || statusText };
  try {
    const parsed = JSON.parse(body);
    return typeof parsed.code === "string" ? { ...foreign, ...parsed, status } : foreign;
  } catch {
    return foreign;
  }
}

/** A browser does not tell a server that is down from one that refuses the page's origin. */
function corsAdvice(url: string): string {
  const page = globalThis.location?.origin;
  return page && page !== new URL(url).origin ? `. If navd is running, give it --cors-origin ${page}` : "";
}

function retryAfter(header: string): number {
  return /^\d+$/.test(header) ? Number(header) * 1000 : Math.max(Date.parse(header) - Date.now() || 0, 0);
}
