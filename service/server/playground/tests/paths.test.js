import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { ROOM } from "./support/maps.js";
import { refuse } from "./support/network.js";
import { prepare, visit } from "./support/playground.js";

test("the path follows a dragged end, and its request works as curl", async (t) => {
  const { playground, page } = await visit(t);
  await playground.setEnds([5, 5], [25, 5]);
  await playground.hasLength(20);
  await playground.drag([25, 5], [17, 14]);
  await playground.hasLength(15);

  await playground.press("Copy as curl");
  const curl = await page.evaluate(() => navigator.clipboard.readText());
  const path = JSON.parse(execFileSync("sh", ["-c", `${curl} --silent --noproxy '*'`], { encoding: "utf8" }));
  assert.ok(Math.abs(path.length - 15) < 0.1, curl);
});

test("on a map in pixels, the radius slides or is typed until it no longer fits through a gap", async (t) => {
  const walkable = [{ rect: { min: [0, 0], max: [800, 400] } }];
  const obstacles = [{ rect: { min: [380, 20], max: [420, 400] } }];
  const { playground } = await visit(t, { name: "pixels", walkable, obstacles });
  await playground.setEnds([100, 200], [700, 200]);
  await playground.hasLength(2 * Math.hypot(280, 180) + 40);
  await playground.slide("Radius slider", 12);
  await playground.shows("#best", /No way joins A and B/);
  await playground.type("Radius", 9.5);
  await playground.shows("#best", /Exact/);
  await playground.type("Radius", 150);
  await playground.shows("#last-request", /"radius":150\b/);
});

test("each graph is shown and searched, and the search plays back", async (t) => {
  const { playground } = await prepare(t);
  await playground.go({ scene: "Zombies in the village" });
  for (const [graph, size, search] of /** @type {const} */ ([
    ["Grid", /cells/, /A\* on the grid/],
    ["Hex", /cells/, /A\* on hexes/],
    ["Waypoints", /waypoints, .* edges/, /A\* on waypoints/],
    ["Navmesh", /polygons/, /A\* and funnel/],
  ])) {
    await playground.shows("#best", /Length/);
    await playground.choose(graph);
    await playground.shows("#graph-size", size);
    await playground.shows("#astar", search);
  }
  await playground.press("Play the search");
  await playground.shows("#trace-counts", /[1-9]\d+ closed/);
  await playground.slide("Progress", 0);
  await playground.shows("#trace-counts", / 0 closed, ◇ 1 open/);
});

test("a path takes the stairs to the level that is chosen", async (t) => {
  const walkable = [...ROOM.walkable, { ...ROOM.walkable[0], level: 1 }];
  const { playground } = await visit(t, { ...ROOM, walkable, links: [{ from: [30, 10], to: [30, 10], to_level: 1 }] });
  await playground.setEnds([10, 10], [20, 10]);
  await playground.hasLength(10);
  await playground.select("Level", "1");
  await playground.click([25, 10]);
  await playground.hasLength(25);
});

test("a search that fails says so, and leaves no old path on show", async (t) => {
  const { playground, page } = await visit(t);
  await playground.setEnds([5, 10], [35, 10]);
  await playground.hasLength(30);
  let failing = /astar/;
  await page.route(/\/path$/, (route) =>
    failing.test(`${route.request().postData()}`) ? refuse(route) : route.fallback(),
  );
  await playground.type("Goal x", 25);
  await playground.hasLength(20);
  await playground.shows("#astar", /^[^\n]*\s+No answer: the server is busy$/);

  failing = /./;
  await playground.type("Goal x", 15);
  await playground.shows("#best", /^[^\n]*\s+No answer: the server is busy$/);
  assert.ok((await playground.colorAt([20, 10])).red < 100, "the old path is still drawn");
});

test("a map that opens with no free ground has a path once there is some", async (t) => {
  const { playground } = await visit(t, { ...ROOM, obstacles: [{ id: "flood", ...ROOM.walkable[0] }] });
  await playground.shows("#best", /A is not on free ground/);
  await playground.click([20, 3]);
  await playground.shows("#best", /Length\s+[1-9].*Exact/s);
});
