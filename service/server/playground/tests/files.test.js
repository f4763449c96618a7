import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { zipSync } from "fflate";
import { ROOM } from "./support/maps.js";
import { visit } from "./support/playground.js";
import { eventually } from "./support/waiting.js";

const TINY = "type octile\nheight 2\nwidth 3\nmap\n...\n...\n";
const BOW_TIE = {
  polygon: [
    [4, 4],
    [8, 8],
    [8, 4],
    [4, 8],
  ],
};

test("the playground's village is the one in examples/", async () => {
  // It is a copy so that the package holds all that it embeds.
  const read = (/** @type {string} */ path) => readFile(new URL(path, import.meta.url), "utf8");
  assert.equal(await read("../site/village.json"), await read("../../../../examples/village.json"));
});

test("import options apply to the next file alone", async (t) => {
  const { navd, playground, page } = await visit(t);
  await page.getByText("Import options").click();
  await playground.field("Scale").fill("100");
  await playground.drop("large.map", TINY);
  await playground.shows("#maps option:checked", /^large/);
  assert.equal(await playground.field("Scale").inputValue(), "");
  await playground.field("Map file").setInputFiles({ name: "small.map", mimeType: "", buffer: Buffer.from(TINY) });
  await playground.shows("#maps option:checked", /^small/);
  const metre = async (/** @type {string} */ id) => (await navd.call("GET", `v1/maps/${id}/source`)).units_per_meter;
  assert.deepEqual([await metre("large"), (await metre("small")) ?? 1], [100, 1]);
});

test("warnings and errors lead to their place, and a refusal shows its cause until another file opens", async (t) => {
  const { playground, page } = await visit(t, { ...ROOM, obstacles: [BOW_TIE] });
  const isCentredOn = async (/** @type {number[]} */ point) => {
    const [{ x, y }, canvas] = [await playground.pixel(point), await page.locator("#scene").boundingBox()];
    assert.ok(canvas && Math.hypot(canvas.x + canvas.width / 2 - x, canvas.y + canvas.height / 2 - y) < 1);
  };
  await page.getByRole("button", { name: /1\. Warning.*\/obstacles\/0/ }).click();
  await isCentredOn([6, 6]);

  /** @type {string[]} */
  const strays = [];
  page.on(
    "response",
    (response) => response.status() === 404 && !/v1\//.test(response.url()) && strays.push(response.url()),
  );
  await playground.drop("bad.json", { ...ROOM, obstacles: [BOW_TIE, { circle: { center: [30, 15], radius: -2 } }] });
  await page.getByRole("button", { name: /1\. Error.*\/obstacles\/1/ }).click();
  await isCentredOn([30, 15]);
  await playground.type("Radius", 1);
  await playground.choose("Grid");
  await playground.press("Play the search");
  await playground.shows("#alert:visible", /^bad\.json: -2 must not be negative/);
  assert.doesNotMatch(await page.innerText("#best"), /Length/);

  await playground.drop("good.json", ROOM);
  await playground.shows("#best", /Length/);
  await playground.hides("#alert");
  assert.deepEqual(strays, []);
});

test("an LDtk entity is labelled with its kind", async (t) => {
  const { playground, page } = await visit(t);
  const labels = await page.evaluateHandle(() => {
    /** @type {string[]} */
    const texts = [];
    CanvasRenderingContext2D.prototype.fillText = (/** @type {string} */ text) => void texts.push(text);
    return texts;
  });
  const box = { px: [64, 64], width: 16, height: 16, __pivot: [0, 0], fieldInstances: [] };
  const entityInstances = [{ __identifier: "Chest", iid: "a315ac10-66b0-11ec-9cd7-99f223ad6ade", ...box }];
  const layer = { __identifier: "Things", __type: "Entities", __gridSize: 16, __cWid: 16, __cHei: 8, entityInstances };
  await playground.drop("cave.ldtk", {
    jsonVersion: "1.5.3",
    worldLayout: "Free",
    defaultGridSize: 16,
    defs: { layers: [] },
    levels: [{ identifier: "Cave", worldX: 0, worldY: 0, pxWid: 256, pxHei: 128, layerInstances: [layer] }],
  });
  await eventually(async () => assert.ok((await labels.jsonValue()).includes("chest")));
  assert.doesNotMatch((await labels.jsonValue()).join(), /a315ac10/);
});

test("an isometric map says why it is drawn from above, alone or in a zip", async (t) => {
  const { playground, page } = await visit(t);
  const tiled = (/** @type {string} */ orientation) =>
    `<map version="1.10" orientation="${orientation}" width="4" height="4" tilewidth="64" tileheight="32">
      <objectgroup name="Walls"><object id="1" x="32" y="32" width="32" height="32"/></objectgroup>
    </map>`;
  const files = {
    "lone.tmx": tiled("isometric"),
    "square.tmx": tiled("orthogonal"),
    "packed.zip": Buffer.from(zipSync({ "town.tmx": Buffer.from(tiled("isometric")) })),
  };
  for (const [name, content] of Object.entries(files)) {
    await playground.drop(name, content);
    await playground.shows("#maps option:checked", new RegExp(`^${name.split(".")[0]}`));
    assert.equal(await page.getByText("isometric map is drawn from above").isVisible(), name !== "square.tmx", name);
  }
});

test("names that look like markup stay text", async (t) => {
  const { navd, playground, page } = await visit(t);
  const name = "<img src=x onerror=alert(1)>";
  const areas = [{ type: name, rect: { min: [1, 1], max: [4, 4] } }];
  await navd.call("PUT", "v1/maps/odd", { ...ROOM, name, areas });
  await navd.call("PUT", "v1/sessions/game", { map: "odd", agents: [{ id: name, team: name, position: [9, 9] }] });

  await playground.select("Map", `${name} (odd)`);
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
