// Ways to keep requests in order.

/**
 * Wraps a task so that one run is under way at most. Calls made meanwhile become one more run, so a drag never
 * builds up a queue of stale requests.
 * @param {() => Promise<void>} task
 */
export function coalesced(task) {
  let running = false;
  let wanted = false;
  const run = async () => {
    wanted = running;
    if (running) return;
    running = true;
    try {
      await task();
    } finally {
      running = false;
      if (wanted) run();
    }
  };
  return run;
}

/** Makes a queue whose tasks run one after another, whether or not the one before failed. */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<T>(task: () => Promise<T>) => Promise<T>} */
  const enqueue = async (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    // The caller gets a promise of its own, so a failure that it ignores is still reported.
    return await result;
  };
  return enqueue;
}
