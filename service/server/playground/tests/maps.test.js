import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { eventually, ROOM, visit } from "./harness.js";

/** From [5, 10] to [35, 10], over a thin wall at x = 20 that ends at y = 16. */
const OVER_THE_WALL = 2 * Math.hypot(14.75, 6) + 0.5;

test("the playground's example is the one in examples/", async () => {
  // It is a copy so that the package holds all that it embeds.
  const read = (/** @type {string} */ path) => readFile(new URL(path, import.meta.url), "utf8");
  assert.equal(await read("../site/village.json"), await read("../../../../examples/village.json"));
});

test("a drawn wall bends the path, and reaches the stored map only when saved", async (t) => {
  const { navd, playground, page } = await visit(t);
  await playground.openMap(ROOM, [5, 10], [35, 10]);
  await playground.hasLength(30);
  await playground.choose("Edit");
  await playground.choose("Wall");
  await playground.drag([20, 1], [20, 16]);
  await playground.hasLength(OVER_THE_WALL);

  const [{ id }] = (await navd.call("GET", "v1/maps")).items;
  const stored = () => navd.call("GET", `v1/maps/${id}/source`);
  assert.equal((await stored()).obstacles, undefined);
  await playground.press("Save…");
  await playground.press("Save on the server");
  await eventually(async () => assert.equal((await stored()).obstacles.length, 1));
  await page.getByText("Not saved", { exact: true }).waitFor({ state: "hidden" });
});

test("a 3D level is shown by the floors that navd finds in it", async (t) => {
  const { playground, page } = await visit(t);
  const floor = (/** @type {number} */ y) => ({
    vertices: [0, 1, 2, 3].map((corner) => [40 * (corner >> 1), y, 20 * (corner & 1)]),
    triangles: [0, 3].map((corner) => [corner, corner ? 2 : 1, corner ? 1 : 2]),
  });
  await playground.openMap({ name: "decks", walkable: [], meshes: [floor(0), floor(3)] }, [5, 10], [35, 10]);
  await playground.hasLength(30);
  assert.deepEqual(await page.locator("#level option").allTextContents(), ["0", "1"]);
});

test("an obstacle is moved, deleted and brought back, with an id or without", async (t) => {
  for (const id of ["wall", undefined]) {
    const { playground, page } = await visit(t);
    const obstacles = [{ id, rect: { min: [19.75, 0], max: [20.25, 8] } }];
    await playground.openMap({ ...ROOM, obstacles }, [5, 10], [35, 10]);
    await playground.choose("Edit");
    await playground.drag([20, 4], [20, 10]);
    const roundIt = 2 * Math.hypot(14.75, 4) + 0.5;
    await playground.hasLength(roundIt);
    await page.keyboard.press("Delete");
    await playground.hasLength(30);
    await playground.press("Undo");
    await playground.hasLength(roundIt);
  }
});

test("areas, polygons and waypoints are drawn", async (t) => {
  const { navd, playground } = await visit(t);
  await playground.openMap(ROOM, [5, 10], [35, 10]);
  await playground.choose("Edit");
  await playground.choose("Area");
  await playground.drag([18, -0.5], [22, 20.5]);
  await playground.shows("#best", /Cheapest path.*Cost\s+(37\.9|38)/s);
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

  const [{ id }] = (await navd.call("GET", "v1/sessions")).items;
  await eventually(async () => {
    const { obstacles, waypoints } = await navd.call("GET", `v1/sessions/${id}/source`);
    assert.equal(obstacles[0].polygon.length, 3);
    assert.deepEqual(waypoints[0].position.map(Math.round), [30, 4]);
  });
});

test("a click shuts a door, and the edit outlives a restart of the server", async (t) => {
  const { navd, playground, page } = await visit(t);
  const obstacles = [{ id: "door", enabled: false, rect: { min: [19.75, 0], max: [20.25, 16] } }];
  await playground.openMap({ ...ROOM, obstacles }, [5, 10], [35, 10]);
  await playground.hasLength(30);
  await playground.click([20, 5]);
  await playground.hasLength(OVER_THE_WALL);

  await navd.restart();
  await eventually(async () => {
    const [{ id }] = (await navd.call("GET", "v1/sessions")).items;
    assert.notEqual((await navd.call("GET", `v1/sessions/${id}/source`)).obstacles[0].enabled, false);
  });
  await page.getByRole("alert").waitFor({ state: "hidden" });
});

test("a dropped file of another format opens, with its options", async (t) => {
  const { playground, page } = await visit(t);
  await playground.isReady();
  await page.getByText("Import options").click();
  await page.getByLabel("Scale").fill("100");
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["type octile\nheight 2\nwidth 3\nmap\n...\n...\n"], "tiny.map"));
    return dropped;
  });
  await page.dispatchEvent("#scene", "drop", { dataTransfer });
  await playground.shows("#graph-size", /^1 polygons?, 4 vertices/);
  await playground.shows("#best", /Length\s+[123]\d\d/);
});

test("warnings and errors lead to their place on the map", async (t) => {
  const { playground, page } = await visit(t);
  const isCentredOn = async (/** @type {number[]} */ point) => {
    const [{ x, y }, canvas] = [await playground.pixel(point), await page.locator("#scene").boundingBox()];
    assert.ok(canvas && Math.hypot(canvas.x + canvas.width / 2 - x, canvas.y + canvas.height / 2 - y) < 1);
  };
  const bowTie = {
    polygon: [
      [4, 4],
      [8, 8],
      [8, 4],
      [4, 8],
    ],
  };
  await playground.openMap({ ...ROOM, obstacles: [bowTie] }, [20, 10], [30, 10]);
  await page.getByRole("button", { name: /1\. Warning.*\/obstacles\/0/ }).click();
  await isCentredOn([6, 6]);

  await playground.upload("bad.json", { ...ROOM, obstacles: [bowTie, { circle: { center: [30, 15], radius: -2 } }] });
  await playground.complains(/bad\.json: /);
  await page.getByRole("button", { name: /1\. Error.*\/obstacles\/1/ }).click();
  await isCentredOn([30, 15]);
});

test("names that look like markup stay text", async (t) => {
  const { navd, playground, page } = await visit(t);
  const name = "<img src=x onerror=alert(1)>";
  const areas = [{ type: name, rect: { min: [1, 1], max: [4, 4] } }];
  await navd.call("PUT", "v1/maps/odd", { ...ROOM, name, areas });
  await navd.call("PUT", "v1/sessions/game", { map: "odd", agents: [{ id: name, team: name, position: [9, 9] }] });
  await playground.isReady();

  await page.getByRole("combobox", { name: "Map" }).focus();
  await page.getByRole("combobox", { name: "Map" }).selectOption({ label: `${name} (odd)` });
  await playground.choose("Watch");
  await page.getByRole("button", { name: /^game/ }).click();
  await playground.shows("#legend", /1 idle/);
  await playground.press("Select next agent");
  await page.getByRole("heading", { name: `${name}: idle` }).waitFor();
  assert.equal(await page.locator("img").count(), 1);

  const policy = (await fetch(navd.url)).headers.get("Content-Security-Policy") ?? "";
  assert.match(policy, /default-src 'none'/);
  assert.doesNotMatch(policy, /unsafe|\*/);
});
