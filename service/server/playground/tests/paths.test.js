import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { eventually, Playground, ROOM, startNavd, visit } from "./harness.js";

test("it opens on a moving example with a path, and stores nothing", async (t) => {
  const { navd, playground, page } = await visit(t);
  await playground.isReady();
  await playground.shows("#best", /Length\s+\d+.*Search\s+[\d.]+ (µs|ms)/s);
  const picture = () => page.locator("#viewport").screenshot();
  const first = await picture();
  await eventually(async () => assert.ok(!first.equals(await picture())));
  assert.deepEqual((await navd.call("GET", "v1/maps")).items, []);

  await page.goto(`${navd.url}healthz`);
  await eventually(async () => assert.deepEqual((await navd.call("GET", "v1/sessions")).items, []));
});

test("the path follows a dragged end, and its request works as curl", async (t) => {
  const { playground, page } = await visit(t);
  await playground.openMap(ROOM, [5, 5], [25, 5]);
  await playground.hasLength(20);
  await playground.drag([25, 5], [17, 14]);
  await playground.hasLength(15);

  await playground.press("Copy as curl");
  const curl = await page.evaluate(() => navigator.clipboard.readText());
  const path = JSON.parse(execFileSync("sh", ["-c", `${curl} --silent --noproxy '*'`], { encoding: "utf8" }));
  assert.ok(Math.abs(path.length - 15) < 0.1, curl);
});

test("a larger radius no longer fits through a gap", async (t) => {
  const { playground, page } = await visit(t);
  const obstacles = [{ rect: { min: [19, 1], max: [21, 20] } }];
  await playground.openMap({ ...ROOM, obstacles }, [5, 10], [35, 10]);
  await playground.hasLength(2 * Math.hypot(14, 9) + 2);
  await page.getByLabel("Radius").fill("8");
  await playground.shows("#best", /No way joins A and B/);
});

test("each graph is shown and searched, and the search plays back", async (t) => {
  const { playground, page } = await visit(t);
  await playground.isReady();
  for (const [graph, size, search] of /** @type {const} */ ([
    ["Grid", /cells/, /A\* on the grid/],
    ["Hex", /cells/, /A\* on hexes/],
    ["Waypoints", /waypoints, .* edges/, /A\* on waypoints/],
    ["Navmesh", /polygons/, /A\* and funnel/],
  ])) {
    await playground.choose(graph);
    await playground.shows("#graph-size", size);
    await playground.shows("#astar", search);
  }
  await playground.press("Play the search");
  await playground.shows("#trace-counts", /[1-9]\d closed/);
  await page.getByRole("slider", { name: "Step" }).fill("0");
  await playground.shows("#trace-counts", / 0 closed, ◇ 1 open/);
});

test("a path takes the stairs to the level that is chosen", async (t) => {
  const { playground, page } = await visit(t);
  const walkable = [...ROOM.walkable, { ...ROOM.walkable[0], level: 1 }];
  const links = [{ from: [30, 10], to: [30, 10], to_level: 1 }];
  await playground.openMap({ ...ROOM, walkable, links }, [10, 10], [20, 10]);
  await playground.hasLength(10);
  await page.getByLabel("Level").selectOption("1");
  await playground.click([25, 10]);
  await playground.hasLength(25);
});

test("it works by keyboard in a narrow window, and every control has a name", async (t) => {
  const navd = await startNavd(t);
  const playground = await Playground.open(t, navd.url, { width: 380, height: 760 });
  const { page } = playground;
  await playground.openMap(ROOM, [5, 10], [10, 10]);
  await page.getByLabel("The map", { exact: true }).press("Enter");
  await playground.hasLength(15);

  for (const mode of ["Path", "Edit", "Play", "Watch"]) {
    await playground.choose(mode);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
    const unnamed = /- (button|textbox|spinbutton|slider|combobox|radio|checkbox)(?! ")/;
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), unnamed);
  }
});
