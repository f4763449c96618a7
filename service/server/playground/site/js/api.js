// Calls to navd's public API.

/** @import { Problem } from "navd-api" */

/**
 * @typedef {object} Call
 * @property {string} method
 * @property {URL} url
 * @property {string | File} [body]
 * @property {Record<string, string>} [headers]
 */

/**
 * @typedef {object} Options
 * @property {unknown} [body] A file is sent as it is, and all else as JSON.
 * @property {Record<string, string>} [headers]
 * @property {boolean} [quiet] True for housekeeping, which is not worth copying as curl.
 */

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

export class Silence extends Error {
  constructor() {
    super("navd does not answer. Is it still running?");
  }
}

export const refusedWith = (/** @type {unknown} */ error, /** @type {number} */ status) =>
  error instanceof Refusal && error.problem.status === status;

export const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** Makes a handler that throws an error again, saying what it spoilt. */
export const during = (/** @type {string} */ what) => (/** @type {unknown} */ cause) => {
  throw new Error(`${what}: ${messageOf(cause)}`, { cause });
};

/** What the page does when a call is made, when one succeeds, and when one needs a key. */
export const hooks = {
  /** @type {(call: Call) => void} */
  called: () => {},
  /** @type {(sentAt: number, quiet: boolean) => void} */
  succeeded: () => {},
  /** @type {() => Promise<boolean>} True to try again. */
  needsKey: async () => false,
};

const KEY = "navd key";
export const hasKey = () => sessionStorage.getItem(KEY) !== null;
export const setKey = (/** @type {string} */ key) => sessionStorage.setItem(KEY, key);

// Routes are relative, so that the page works under a proxy's prefix.
export const address = (/** @type {string} */ route) => new URL(route, document.baseURI);
export const mapRoute = (/** @type {string} */ id) => `v1/maps/${encodeURIComponent(id)}`;
export const sessionRoute = (/** @type {string} */ id) => `v1/sessions/${encodeURIComponent(id)}`;

/**
 * @param {string} method
 * @param {string} route
 * @param {Options} [options]
 * @returns {Promise<Response>} A successful response.
 */
export async function send(method, route, options = {}) {
  const body = options.body instanceof File ? options.body : JSON.stringify(options.body);
  const call = { method, url: address(route), body, headers: options.headers };
  if (!options.quiet) hooks.called(call);
  const [headers, sentAt] = [new Headers(options.headers), performance.now()];
  if (hasKey()) headers.set("Authorization", `Bearer ${sessionStorage.getItem(KEY)}`);
  // A deletion may be the page's last act.
  const response = await fetch(call.url, { method, headers, body, keepalive: method === "DELETE" }).catch(() => {
    throw new Silence();
  });
  if (response.ok) {
    hooks.succeeded(sentAt, options.quiet ?? false);
    return response;
  }
  if (response.status === 401 && (await hooks.needsKey())) return send(method, route, options);
  const { status, statusText } = response;
  throw new Refusal(await response.json().catch(() => ({ status, detail: `${status} ${statusText}` })));
}

/** @type {<Reply>(route: string, options?: Options) => Promise<Reply>} */
export const get = async (route, options) => (await send("GET", route, options)).json();

/** @type {<Reply>(route: string, body: unknown, options?: Options) => Promise<Reply>} */
export const post = async (route, body, options) => (await send("POST", route, { ...options, body })).json();

/**
 * Every item of a list, page after page.
 * @template Item
 * @param {string} route
 */
export async function list(route) {
  /** @type {Item[]} */
  const items = [];
  const query = new URLSearchParams({ limit: "1000" });
  for (;;) {
    /** @type {{ items: Item[], next: string | null }} */
    const page = await get(`${route}?${query}`, { quiet: true });
    items.push(...page.items);
    if (!page.next) return items;
    query.set("cursor", page.next);
  }
}
