import assert from "node:assert/strict";
import { test } from "node:test";
import { OVER_THE_WALL, ROOM, ROOM_WITH_DOOR } from "./support/maps.js";
import { intercept, refuse } from "./support/network.js";
import { visit } from "./support/playground.js";
import { eventually } from "./support/waiting.js";

for (const id of ["wall", undefined]) {
  test(`an obstacle ${id ? "with" : "without"} an id is moved, deleted and brought back`, async (t) => {
    const obstacles = [{ id, rect: { min: [19.75, 0], max: [20.25, 8] } }];
    const { playground, page } = await visit(t, { ...ROOM, obstacles });
    await playground.setEnds([5, 10], [35, 10]);
    await playground.draw("Select", [20, 4], [20, 10]);
    const roundIt = 2 * Math.hypot(14.75, 4) + 0.5;
    await playground.hasLength(roundIt);
    await page.keyboard.press("Delete");
    await playground.hasLength(30);
    await playground.press("Undo");
    await playground.hasLength(roundIt);
  });
}

test("a Delete that is pressed during a slow move is not lost", async (t) => {
  const { playground, page } = await visit(t, {
    ...ROOM,
    obstacles: [{ id: "box", rect: { min: [18, 2], max: [22, 6] } }],
  });
  await playground.shows("#graph-size", / 8 vertices/);
  const move = await intercept(page, "POST", /commands$/, () => playground.draw("Select", [20, 4], [20, 10]));
  await page.keyboard.press("Delete");
  await move.continue();
  await playground.shows("#graph-size", / 4 vertices/);
});

test("an Undo that fails can be tried again", async (t) => {
  const { playground, page } = await visit(t);
  await playground.setEnds([5, 10], [35, 10]);
  await playground.draw("Wall", [20, 1], [20, 16]);
  await playground.hasLength(OVER_THE_WALL);
  await refuse(await intercept(page, "POST", /v1\/maps$/, () => playground.press("Undo")));
  await playground.shows("#alert:visible", /Nothing was undone: the server is busy/);
  await playground.press("Undo");
  await playground.hasLength(30);
  await playground.hides("#alert");
});

test("polygons, waypoints and triggers are drawn", async (t) => {
  const { navd, playground } = await visit(t);
  await playground.draw("Trigger", [30, 12], [34, 16]);
  await playground.choose("Polygon");
  for (const corner of [
    [8, 2],
    [12, 2],
    [10, 6],
    [8, 2],
  ])
    await playground.click(corner);
  await playground.choose("Waypoint");
  await playground.click([30, 4]);

  await eventually(async () => {
    const { obstacles, waypoints, triggers } = await navd.call("GET", `${await navd.draft()}/source`);
    assert.equal(obstacles[0].polygon.length, 3);
    assert.deepEqual(waypoints[0].position.map(Math.round), [30, 4]);
    assert.deepEqual(triggers[0].rect.max.map(Math.round), [34, 16]);
  });
});

test("an area has the cost that it is drawn with, and others of its type keep theirs", async (t) => {
  const areas = [{ type: "mud", rect: { min: [8, 0], max: [12, 20] } }];
  const { playground } = await visit(t, { ...ROOM, areas, costs: { mud: 2 } });
  await playground.setEnds([5, 10], [35, 10]);
  await playground.choose("Edit");
  await playground.choose("Area");
  assert.equal(await playground.field("Cost").inputValue(), "2");
  await playground.field("Cost").fill("5");
  await playground.drag([18, -0.5], [22, 20.5]);
  // 30 of length, 4 more in the old mud and 16 more in the new.
  await playground.shows("#best", /Cheapest path.*Cost\s+(49\.[6-9]|50\b)/s);
});

test("a floor is drawn on another level, and a join leads a path onto it", async (t) => {
  const walkable = [...ROOM.walkable, { rect: { min: [50, 0], max: [60, 20] }, level: 1 }];
  const { playground } = await visit(t, { ...ROOM, walkable });
  await playground.setEnds([5, 10], [35, 10]);
  await playground.select("Level", "1");
  await playground.click([55, 10]);
  await playground.shows("#best", /No way joins A and B/);

  await playground.draw("Floor", [40.1, 6], [49.9, 14]);
  await playground.shows("#unsaved:visible", /Not saved/);
  await playground.draw("Join", [39.9, 6.1], [40.1, 13.9]);
  await playground.shows("#best", /Exact/);
  await playground.hasLength(50);
});

test("a click shuts a door, and the edit outlives a restart of the server", async (t) => {
  const { navd, playground } = await visit(t, ROOM_WITH_DOOR);
  await playground.setEnds([5, 10], [35, 10]);
  await playground.hasLength(30);
  await playground.click([20, 5]);
  await playground.hasLength(OVER_THE_WALL);

  await navd.restart(async () => void (await playground.shows("#alert:visible", /navd does not answer/)));
  const { obstacles } = await navd.call("GET", `${await navd.draft()}/source`);
  assert.notEqual(obstacles[0].enabled, false);
  await playground.hides("#alert");
  await playground.shows("#unsaved:visible", /Not saved/);
});
