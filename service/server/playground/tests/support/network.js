// A slow or failing network between the page and navd.

/** @import { Page, Route, WebSocketRoute } from "playwright-core" */

/**
 * Keeps back the page's next request of a kind. This gives the request once it is made, to go on or to fail.
 * @param {Page} page
 * @param {string} method
 * @param {RegExp} url
 * @param {() => Promise<unknown>} act What makes the request.
 * @returns {Promise<Route>}
 */
export async function intercept(page, method, url, act) {
  /** @type {((route: Route) => void) | undefined} */
  let take;
  const taken = new Promise((resolve) => {
    take = resolve;
  });
  await page.route(url, (route) => {
    if (!take || route.request().method() !== method) return route.fallback();
    take(route);
    take = undefined;
  });
  await act();
  return taken;
}

/** @param {Route} route */
export const refuse = (route) => route.fulfill({ status: 503, json: { status: 503, detail: "the server is busy" } });

/**
 * Makes a function that cuts the page's streams for as long as a task runs. Call this before the page loads.
 * @param {Page} page
 * @returns {Promise<(task: () => Promise<unknown>) => Promise<void>>}
 */
export async function cuttableStreams(page) {
  /** @type {WebSocketRoute[]} */
  const sockets = [];
  /** @type {Promise<unknown>} */
  let cut = Promise.resolve();
  await page.routeWebSocket(/stream/, (socket) => sockets.push(socket, socket.connectToServer()));
  await page.route(/v1\/sessions/, (route) => cut.then(() => route.fallback()));
  return async (task) => {
    cut = Promise.all(sockets.splice(0).map((socket) => socket.close())).then(task);
    await cut;
  };
}
