// Scenes on the manual clock, so that what they show does not depend on the machine's speed.

import assert from "node:assert/strict";
import { prepare } from "./playground.js";
import { eventually } from "./waiting.js";

/** @import { TestContext } from "node:test" */
/** @import { Event, Frame, MapDocument } from "navd-api" */

const TICKS_A_SECOND = 30;

/**
 * The page in Play, with sessions that advance only when the test says.
 * @param {TestContext} test
 * @param {string} first The scene that it opens on.
 */
export async function stepThrough(test, first) {
  const { navd, playground, page } = await prepare(test);
  await page.route(/v1\/sessions\/[^/?]+$/, (route) => {
    if (route.request().method() !== "PUT") return route.fallback();
    return route.fallback({ postData: { ...route.request().postDataJSON(), clock: "manual" } });
  });
  let draft = "";
  /** Waits for a new session to be set going, and gives its first frame. */
  const begun = async () => {
    const before = draft;
    const start = await eventually(async () => {
      draft = await navd.draft();
      /** @type {Frame} */
      const frame = await navd.call("GET", draft);
      assert.ok(draft !== before && frame.agents.length > 0);
      return frame;
    });
    assertNoRejection((await navd.call("GET", `${draft}/events?limit=1000`)).items);
    return start;
  };
  /** @type {(seconds: number) => Promise<Frame>} */
  const run = async (seconds) => {
    const frame = await navd.call("POST", `${draft}/step`, { ticks: Math.round(seconds * TICKS_A_SECOND) });
    assertNoRejection(frame.events);
    return frame;
  };
  await playground.go({ scene: first, mode: "play" });
  const start = await begun();
  return {
    playground,
    page,
    start,
    begun,
    run,
    /** Waits for the page to hold the session's latest map, and gives it. @returns {Promise<MapDocument>} */
    caughtUp: () =>
      eventually(async () => {
        const held = await page.evaluate(
          async (module) => (await import(module)).state.source,
          "/playground/js/state.js",
        );
        assert.deepEqual(held, { walkable: [], ...(await navd.call("GET", `${draft}/source`)) });
        return held;
      }),
    /** @param {string} scene */
    async change(scene) {
      await playground.select("Scene", scene);
      return begun();
    },
    /** @type {(seconds: number, interval?: number) => Promise<Frame[]>} A frame after each interval. */
    async film(seconds, interval = 0.2) {
      const frames = [];
      while (frames.length < seconds / interval) frames.push(await run(interval));
      return frames;
    },
  };
}

/** @param {Event[]} events */
const assertNoRejection = (events) =>
  assert.deepEqual(
    events.filter(({ type }) => type === "command_rejected"),
    [],
  );

/** @type {(frame: Frame, prefix: string) => Frame["agents"]} */
export const named = ({ agents }, prefix) => agents.filter(({ id }) => id.startsWith(prefix));

/** @type {(frames: Frame[], type: Event["type"]) => Event[]} */
export const eventsOf = (frames, type) => frames.flatMap(({ events }) => events).filter((event) => event.type === type);

export const speedOf = (/** @type {{ velocity: number[] }} */ { velocity }) => Math.hypot(...velocity);

export const mean = (/** @type {number[]} */ values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @type {(value: number, low: number, high: number) => void} */
export const assertBetween = (value, low, high) =>
  assert.ok(value >= low && value <= high, `${value} is not from ${low} to ${high}`);
