import assert from "node:assert/strict";
import { test } from "node:test";
import { YARD } from "./support/maps.js";
import { prepare, visit } from "./support/playground.js";
import { eventually } from "./support/waiting.js";

/** @import { TestContext } from "node:test" */
/** @import { Frame } from "navd-api" */
/** @import { Playground, Spot } from "./support/playground.js" */

const GROUND = [10, 9, 0];
const TERRACE = [26, 6, 3];

/** Turns a level with y up into the same one with z up. */
const Z_UP = [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1];

/** @param {number[] | undefined} transform */
const transformed = (transform) => YARD.meshes?.map((mesh) => ({ ...mesh, transform }));

/** @param {TestContext} t */
async function visitYard(t, map = YARD) {
  const visited = await visit(t, map);
  await visited.page.locator("#space").waitFor();
  return visited;
}

/**
 * Waits for a spot to be drawn as the bare level, as floor that is reached from A, or as floor that is cut off.
 * @type {(playground: Playground, spot: Spot, look: "grey" | "teal" | "blue") => Promise<void>}
 */
const looks = (playground, spot, look) =>
  eventually(async () => {
    const { red, green, blue } = await playground.colorAt(spot);
    const seen = green > 1.5 * red ? "teal" : blue > 1.3 * green ? "blue" : "grey";
    assert.equal(seen, look, `${spot} is ${[red, green, blue]}`);
  });

test("it opens in 3D on a moving horde and a path up the tower, and leaves nothing on the server", async (t) => {
  const { navd, playground, page } = await prepare(t);
  await playground.go();
  await playground.shows("#best", /Rise\s+10\s.*Exact/s);
  await playground.shows("#legend", /\d\d chase/);
  const picture = () => page.locator("#space").screenshot();
  const first = await picture();
  await eventually(async () => assert.ok(!first.equals(await picture())));
  assert.deepEqual((await navd.call("GET", "v1/maps")).items, []);

  await page.goto(`${navd.url}healthz`);
  await eventually(async () => assert.deepEqual((await navd.call("GET", "v1/sessions")).items, []));
});

test("a dropped OBJ is grey under its navmesh, and two clicks give a path that follows the ground", async (t) => {
  const { playground, page } = await visit(t);
  const lines = YARD.meshes?.flatMap(({ id, vertices, triangles }) => [
    `o ${id}`,
    ...vertices.map((vertex) => `v ${vertex.join(" ")}`),
    ...triangles.map((corners) => `f ${corners.map((corner) => corner - vertices.length).join(" ")}`),
  ]);
  await playground.drop("yard.obj", lines?.join("\n") ?? "");
  await page.locator("#space").waitFor();
  await playground.shows("#best", /Rise\s+[1-3].*Exact/s);

  await playground.click([6, 8, 0]);
  await playground.shows("#next-end", /B/);
  await playground.click(TERRACE);
  await playground.shows("#last-request", /"from":\[(6|5\.9).*"to":\[(26|25\.9)/);
  await playground.shows("#best", /Rise\s+3\s.*Exact/s);
  await looks(playground, [19, 10, 0], "teal");
  await looks(playground, [25, 16, 2.5], "blue");
  await looks(playground, [25, 18, 1], "grey");

  // The ramp's foot is no corner in plan, so only a line that follows the ground is drawn there.
  await playground.setEnds([8, 2, 0], [26, 2, 3]);
  await eventually(async () => {
    const { red, blue } = await playground.colorAt([12, 2, 0.25]);
    assert.ok(red > 200 && blue < 150);
  });
});

test("the view orbits, zooms, fits and turns to a plan", async (t) => {
  const { playground, page } = await visitYard(t);
  const width = async () => (await playground.pixel([30, 10, 0])).x - (await playground.pixel([0, 10, 0])).x;
  const fitted = await width();
  const { x, y } = await playground.pixel([9, 10, 0]);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -300);
  await eventually(async () => assert.ok((await width()) > 1.5 * fitted));
  await playground.press("Fit");
  assert.ok(Math.abs((await width()) - fitted) < 1);

  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 500, y);
  await page.mouse.up();
  assert.ok((await width()) < 0, "the yard is seen from its other side");

  await playground.choose("Plan");
  await playground.hides("#space");
  assert.deepEqual(await page.locator("#level:visible option").allTextContents(), ["0", "1"]);
});

test("the agent's height, step and slope change the floor", async (t) => {
  const { playground } = await visitYard(t);
  await playground.setEnds(GROUND, [14.5, 15.5, 0.6]);
  await playground.shows("#best", /No way joins A and B/);
  await looks(playground, [13, 17, 0.6], "blue");
  await playground.slide("Step slider", 0.7);
  await playground.shows("#best", /Rise\s+0\.6\s.*Exact/s);
  await looks(playground, [13, 17, 0.6], "teal");

  await playground.setEnds(GROUND, TERRACE);
  await playground.shows("#best", /Rise\s+3\s.*Exact/s);
  await playground.slide("Slope slider", 10);
  await playground.shows("#best", /No way joins A and B/);
  await looks(playground, [19, 1, 2.1], "grey");

  await playground.setEnds(GROUND, [5, 14, 0]);
  await playground.shows("#best", /B is not on free ground/);
  await playground.type("Height", 1);
  await playground.shows("#best", /Rise\s+0\s.*Exact/s);
});

for (const up of /** @type {const} */ (["y", "z"])) {
  test(`with ${up} up, a click where floor is missing says why, and a cut lets it reach inside`, async (t) => {
    const meshes = transformed(up === "z" ? Z_UP : undefined);
    const { playground } = await visitYard(t, { ...YARD, meshes, bake: { up }, y_down: up === "y" });
    /** @type {(spot: Spot, reason: RegExp) => Promise<void>} */
    const says = async ([x, y, height], reason) => {
      await playground.click([x, up === "z" ? -y : y, height]);
      await playground.shows("#probe:visible", reason);
    };
    await says([4, 3, 1.5], /Too steep\s+It slopes by 56\.3°/);
    await says([25, 18.2, 0], /Too narrow.*radius of 0\.4/s);
    await playground.slide("Cut", 0.9);
    await says([5, 14.5, 0], /Too low\s+The head room is 1\.3,/);
    await says([25, 14, 0], /Inside a solid/);
  });
}

test("a crowd climbs from A to B, and a horde climbs to the player", async (t) => {
  const { navd, playground } = await visitYard(t);
  const draft = await navd.draft();
  const climbers = new Set();
  const climbs = (/** @type {string} */ name) =>
    eventually(async () => {
      /** @type {Frame} */
      const { agents } = await navd.call("POST", `${draft}/step`, { ticks: 30 });
      for (const { id, height } of agents) if (height === 3) climbers.add(id);
      assert.ok([...climbers].filter((id) => id.startsWith(name)).length >= 15);
    });
  await playground.setEnds(GROUND, TERRACE);
  await playground.press("Send a crowd from A to B");
  await climbs("walker");

  await playground.choose("Play");
  await playground.press("Clear");
  await playground.press("Join as the player");
  await playground.shows("#health", /Health 100/);
  const commands = [
    { type: "place", agent: "player", position: TERRACE.slice(0, 2), height: 3 },
    { type: "configure", agent: "player", health: 1e5 },
  ];
  await navd.call("POST", `${draft}/commands`, { commands });
  await playground.press("Spawn a horde");
  await climbs("horde");
});

test("a level that lies on its side, or is far too small, is put right with one press", async (t) => {
  const { playground, page } = await visit(t);
  for (const [remedy, transform] of Object.entries({
    "Take z as up": Z_UP,
    "Take 0.01 units as a metre": [0.01, 0, 0, 0, 0, 0.01, 0, 0, 0, 0, 0.01, 0, 0, 0, 0, 1],
  })) {
    await playground.drop("odd.json", { ...YARD, meshes: transformed(transform) });
    await playground.press(remedy);
    await playground.hides("#note");
    await playground.shows("#best", transform === Z_UP ? /Rise\s+3\s.*Exact/s : /Rise\s+0\.03\s.*Exact/s);
    assert.ok(await page.isVisible("#space"));
  }
});

test("without WebGL, a level is shown in plan", async (t) => {
  const { navd, playground, page } = await prepare(t);
  await navd.call("PUT", "v1/maps/yard", YARD);
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      /** @type {(this: HTMLCanvasElement, kind: string) => unknown} */
      getContext(kind) {
        return kind === "2d" ? getContext.call(this, kind) : null;
      },
    });
  });
  await playground.go({ map: "yard" });
  await playground.shows("#note:visible", /no WebGL 2/);
  await playground.shows("#best", /Exact/);
  assert.ok(await page.isVisible("#ground"));
});
