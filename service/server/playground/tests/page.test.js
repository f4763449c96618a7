import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOM } from "./support/maps.js";
import { startNavd } from "./support/navd.js";
import { intercept, refuse } from "./support/network.js";
import { Playground, visit } from "./support/playground.js";

test("a reload comes back to the open map, and Back to the tab with its panel", async (t) => {
  const { navd, playground, page } = await visit(t);
  await playground.drop("hall.json", { ...ROOM, name: "hall" });
  await playground.shows("#maps option:checked", /^hall$/);
  await playground.choose("Edit");
  const isAsLeft = async () => {
    await playground.shows("#best", /Length/);
    await playground.shows("#maps option:checked", /^hall$/);
    assert.ok(await page.getByRole("radio", { name: "Edit" }).isChecked());
    assert.ok(await playground.button("Undo").isVisible());
  };
  await page.reload();
  await isAsLeft();
  await page.goto(`${navd.url}healthz`);
  await page.goBack();
  await isAsLeft();
});

test("a failure's banner goes when a later act works", async (t) => {
  const { playground, page } = await visit(t);
  await refuse(await intercept(page, "PUT", /v1\/maps\/room$/, () => playground.save()));
  await playground.shows("#alert:visible", /"room" was not saved: the server is busy/);
  await playground.save();
  await playground.hides("#alert");
});

test("the key dialog stays closed after Esc, until its button is pressed", async (t) => {
  const key = "the-secret-that-writes";
  const navd = await startNavd(t, { key });
  await navd.call("PUT", "v1/maps/room", ROOM);
  const playground = await Playground.tab(t, navd.url);
  const { page } = playground;
  await playground.go({ map: "room" });
  await playground.field("API key").press("Escape");
  await playground.complains(/key/);
  await playground.choose("Watch");
  await playground.complains(/key/);
  assert.ok(await page.isHidden("#key-dialog"));

  await playground.press("Change key…");
  await playground.field("API key").fill(key);
  await playground.press("Connect");
  await playground.shows("#best", /Length/);
});

test("it works by keyboard in a narrow window, and every control has a name", async (t) => {
  const { playground, page } = await visit(t);
  await page.setViewportSize({ width: 380, height: 760 });
  await playground.setEnds([5, 10], [10, 10]);
  await playground.field("The map").press("Enter");
  await playground.hasLength(15);

  for (const mode of ["Path", "Edit", "Play", "Watch"]) {
    await playground.choose(mode);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
    const unnamed = /- (button|textbox|spinbutton|slider|combobox|radio|checkbox)(?! ")/;
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), unnamed);
  }
});
