// Waiting for conditions, and cleaning up in order.

import { setTimeout as sleep } from "node:timers/promises";

/** @import { TestContext } from "node:test" */

/** @typedef {() => Promise<unknown>} Cleanup */

export const PATIENCE_MILLISECONDS = 60_000;

/**
 * Tries an assertion until it holds, and gives its result.
 * @template T
 * @param {() => T} assertion
 * @returns {Promise<Awaited<T>>}
 */
export async function eventually(assertion) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(40);
    }
  }
}

/** @type {WeakMap<TestContext, Cleanup[]>} */
const cleanups = new WeakMap();

/**
 * Cleans up after a test, the latest first, so that no page outlives its server.
 * @param {TestContext} test
 * @param {Cleanup} cleanup
 */
export function defer(test, cleanup) {
  const earlier = cleanups.get(test);
  if (earlier) return void earlier.push(cleanup);
  const all = [cleanup];
  cleanups.set(test, all);
  test.after(() =>
    all.reduceRight((done, next) => done.finally(next), /** @type {Promise<unknown>} */ (Promise.resolve())),
  );
}
