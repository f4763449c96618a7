import type { Problem } from "./generated/types.js";

/** A call failed, after any retries. */
export class NavdError extends Error {
  override name = "NavdError";
  /** True where an attempt went unanswered, so that a change may have been applied all the same. */
  inDoubt = false;
}

/** navd, or a proxy in front of it, refused the request. */
export class ApiError extends NavdError {
  override name = "ApiError";
  readonly status: number;
  /** A stable name for the kind of fault, such as `invalid` or `map_not_found`. */
  readonly code: string;
  readonly detail: string;
  /** For a bad body: a JSON Pointer to the fault. */
  readonly pointer: string | undefined;

  constructor({ status, code, detail, pointer }: Problem) {
    super(`${code}${pointer ? ` at ${pointer}` : ""}: ${detail}`);
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.pointer = pointer ?? undefined;
  }
}

/** No whole answer came. */
export class NetworkError extends NavdError {
  override name = "NetworkError";
}

/** No answer came within the client's timeout. */
export class TimedOutError extends NetworkError {
  override name = "TimedOutError";
}

export function inDoubt(error: NavdError): NavdError {
  return Object.assign(error, { inDoubt: true });
}

export function hasCode(error: unknown, code: string): error is ApiError {
  return error instanceof ApiError && error.code === code;
}
