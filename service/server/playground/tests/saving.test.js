import assert from "node:assert/strict";
import { test } from "node:test";
import { OVER_THE_WALL, ROOM } from "./support/maps.js";
import { intercept } from "./support/network.js";
import { visit } from "./support/playground.js";
import { eventually } from "./support/waiting.js";

/** @import { TestContext } from "node:test" */

const HALL = { name: "hall", walkable: [{ rect: { min: [0, 0], max: [9, 9] } }] };

/** The room, with a wall drawn in it and not saved. @param {TestContext} t */
async function visitAndDraw(t) {
  const { navd, playground, page } = await visit(t);
  await playground.setEnds([5, 10], [35, 10]);
  await playground.draw("Wall", [20, 1], [20, 16]);
  await playground.hasLength(OVER_THE_WALL);
  await playground.shows("#unsaved:visible", /Not saved/);
  const stored = (id = "room") => navd.call("GET", `v1/maps/${id}/source`);
  /** Starts a save, and gives what lets it end. */
  const saveSlowly = async () => {
    const request = await intercept(page, "PUT", /v1\/maps\/room$/, () => playground.save());
    return async () => {
      const reply = page.waitForResponse((response) => response.request() === request.request());
      await request.continue();
      await (await reply).finished();
    };
  };
  return { navd, playground, page, stored, saveSlowly };
}

test("a drawn wall reaches the stored map only when saved, and a second save asks nothing", async (t) => {
  const { playground, stored } = await visitAndDraw(t);
  assert.equal((await stored()).obstacles, undefined);
  await playground.save();
  await playground.hides("#unsaved");
  assert.equal((await stored()).obstacles.length, 1);

  await playground.drag([30, 1], [30, 4]);
  await playground.shows("#unsaved:visible", /Not saved/);
  await playground.save();
  await playground.hides("#unsaved");
  assert.equal((await stored()).obstacles.length, 2);
  assert.deepEqual(playground.questions, []);
});

test("a save asks before it replaces what was saved from elsewhere, or another map", async (t) => {
  const { navd, playground, page, stored } = await visitAndDraw(t);
  await navd.call("PUT", "v1/maps/room", { ...ROOM, name: "theirs" });
  await navd.call("PUT", "v1/maps/hall", HALL);
  playground.agrees = false;
  await playground.save();
  await playground.asks(/"room" has been changed or deleted from elsewhere/);
  await playground.save("hall");
  await playground.asks(/Replace the stored map "hall"/);
  assert.deepEqual([(await stored()).name, (await stored("hall")).name], ["theirs", "hall"]);
  assert.ok(await page.isVisible("#unsaved"));

  playground.agrees = true;
  await playground.save();
  await playground.hides("#unsaved");
  assert.equal((await stored()).obstacles.length, 1);
});

test("an edit during a slow save is still not saved", async (t) => {
  const { playground, page, stored, saveSlowly } = await visitAndDraw(t);
  const finish = await saveSlowly();
  await playground.drag([20, 15], [20, 18]);
  await playground.hasLength(2 * Math.hypot(14.75, 8) + 0.5, 0.2);
  // The page lists the maps once it has taken in the reply.
  await Promise.all([page.waitForRequest(/v1\/maps\?/), finish()]);
  assert.equal((await stored()).obstacles.length, 1);
  assert.ok(await page.isVisible("#unsaved"));
});

test("a map that is opened during a slow save keeps its own id", async (t) => {
  const { navd, playground, stored, saveSlowly } = await visitAndDraw(t);
  await navd.call("PUT", "v1/maps/hall", HALL);
  const finish = await saveSlowly();
  await playground.select("Map", "hall");
  await playground.shows("#graph-size", /^1 polygons?, 4 vertices/);
  await finish();

  await playground.drag([2, 2], [2, 6]);
  await playground.shows("#unsaved:visible", /Not saved/);
  await playground.save();
  await playground.hides("#unsaved");
  assert.equal((await stored("hall")).obstacles.length, 1);
  assert.equal((await stored()).name, "room");
});

test("a stored map is deleted once the user agrees, and stays open", async (t) => {
  const { navd, playground } = await visit(t);
  playground.agrees = false;
  await playground.press("Delete map…");
  await playground.asks(/Delete the stored map "room"/);
  await navd.call("GET", "v1/maps/room");

  playground.agrees = true;
  await playground.press("Delete map…");
  await playground.shows("#maps option:checked", /room \(not stored\)/);
  await eventually(async () => assert.deepEqual((await navd.call("GET", "v1/maps")).items, []));
  await playground.setEnds([5, 10], [35, 10]);
  await playground.hasLength(30);
});
