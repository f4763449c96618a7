import assert from "node:assert/strict";
import { test } from "node:test";
import { boundsOf, minus } from "../site/js/geometry.js";
import { assertBetween, eventsOf, named, speedOf, stepThrough } from "./support/stepping.js";
import { eventually } from "./support/waiting.js";

/** @import { Frame, MapDocument } from "navd-api" */

/** @type {(map: MapDocument, id: string) => boolean} */
const isShut = ({ obstacles = [], meshes = [] }, id) =>
  [...obstacles, ...meshes].some((thing) => thing.id === id && thing.enabled !== false);

test("Zombies up the tower: they climb from the yard, the guard shoots, and a click shuts the gate", async (t) => {
  const { playground, page, run, start, caughtUp } = await stepThrough(t, "Zombies up the tower");
  assert.ok(named(start, "yard").every(({ height }) => height === 0));
  await page.locator("#space").waitFor();
  await playground.click([18, 31.8, 1.4]);
  await eventually(async () => assert.ok(isShut(await caughtUp(), "gate")));

  await eventually(async () => assert.ok(named(await run(5), "yard").some(({ height }) => (height ?? 0) > 5)));
  await eventually(async () => assert.ok((await run(0.1)).agents.some(({ state }) => state === "dead")));
});

test("Zombies in the village: they wander, and then chase the villagers on their rounds", async (t) => {
  const { film } = await stepThrough(t, "Zombies in the village");
  const frames = await film(20, 4);
  assert.ok(eventsOf(frames, "state_changed").some(({ from, to }) => from === "wander" && to === "chase"));
  assert.deepEqual(new Set(eventsOf(frames, "arrived").map(({ agent }) => agent)), new Set(["baker", "smith"]));
});

test("Siege: zombies spread over the windows and break in, and a click mends one", async (t) => {
  const { playground, film, caughtUp } = await stepThrough(t, "Siege");
  const frames = await film(24, 4);
  assertBetween(new Set(eventsOf(frames, "obstacle_damaged").map(({ obstacle }) => obstacle)).size, 5, 6);
  assert.ok(eventsOf(frames, "attacked").some(({ target }) => target?.startsWith("survivor")));

  assert.ok(!isShut(await caughtUp(), "window_1"));
  await playground.click([20, 9]);
  await eventually(async () => assert.ok(isShut(await caughtUp(), "window_1")));
});

test("Evacuation: everyone leaves at a walking pace, by all three exits", async (t) => {
  const { film, start } = await stepThrough(t, "Evacuation");
  assert.equal(start.agents.length, 300);
  const frames = await film(70, 5);
  assertBetween(Math.max(...frames.flatMap(({ agents }) => agents.map(speedOf))), 1, 1.35);
  assert.deepEqual(frames.at(-1)?.agents, []);
  for (const exit of ["west", "north", "south"]) {
    assertBetween(eventsOf(frames, "entered").filter(({ trigger }) => trigger === exit).length, 50, 200);
  }
});

test("Formation: the squad goes through the pass and forms a wedge, a line and a box", async (t) => {
  const { run, playground } = await stepThrough(t, "Formation");
  /** Runs until the squad has marched and come to a stand. Gives the number in each rank, from west to east. */
  const ranks = async () => {
    const isMarching = (/** @type {Frame} */ { agents }) => agents.some(({ state }) => state === "moving");
    // The page gives each order, so it must see each frame before the next.
    const advance = async () => {
      const frame = await run(1);
      await playground.shows("#clock", new RegExp(`Tick ${frame.tick.toLocaleString("en")}$`));
      return frame;
    };
    let frame = await advance();
    while (!isMarching(frame)) frame = await advance();
    while (isMarching(frame)) frame = await run(1);
    const places = frame.agents.map(({ position }) => position);
    const { min, max } = boundsOf(places);
    const counts = Array.from({ length: Math.round(minus(max, min)[0] / 1.2) + 1 }, () => 0);
    for (const [x] of places) counts[Math.round(((x - min[0]) / (max[0] - min[0])) * (counts.length - 1))]++;
    return { counts, side: min[0] > 25 ? "east" : max[0] < 22 ? "west" : "both" };
  };
  assert.deepEqual(await ranks(), { counts: [6, 5, 4, 3, 2, 1], side: "east" });
  assert.deepEqual(await ranks(), { counts: [21], side: "east" });
  assert.deepEqual(await ranks(), { counts: [5, 5, 5, 5, 1], side: "west" });
});

test("Doorway: those who met the shut door go on when it opens, and Restart opens it", async (t) => {
  const { playground, run, begun, caughtUp } = await stepThrough(t, "Doorway");
  const setDoor = async (/** @type {boolean} */ shut) => {
    await playground.click([24, 15]);
    await eventually(async () => assert.equal(isShut(await caughtUp(), "door"), shut));
  };
  const through = (/** @type {Frame} */ { agents }) => agents.filter(({ position }) => position[0] > 24).length;
  await playground.shows("#legend", /200 /);
  await setDoor(true);
  const waiting = await run(20);
  assert.equal(through(waiting), 0);
  assertBetween(eventsOf([waiting], "unreachable").length, 20, 200);
  await setDoor(false);
  await eventually(async () => assert.equal(through(await run(4)), 200));

  await setDoor(true);
  await playground.press("Restart");
  assert.equal(through(await begun()), 0);
  assert.ok(!isShut(await caughtUp(), "door"));
});
