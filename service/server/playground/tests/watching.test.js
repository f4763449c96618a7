import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOM } from "./support/maps.js";
import { startNavd } from "./support/navd.js";
import { cuttableStreams } from "./support/network.js";
import { Playground, prepare } from "./support/playground.js";
import { eventually } from "./support/waiting.js";

/** @import { TestContext } from "node:test" */

const GAME = "v1/sessions/game";
const GUARD = { id: "guard", position: [5, 5] };
const PILLAR = { circle: { center: [20, 15], radius: 2 } };
const EMPTY_ROOM = /^1 polygons?, 4 vertices/;

/**
 * The page, watching a session in the room.
 * @param {TestContext} t
 * @param {object} [request] More of the request that starts the session.
 */
async function watch(t, request) {
  const { navd, playground, page } = await prepare(t);
  await navd.call("PUT", "v1/maps/room", ROOM);
  await navd.call("PUT", "v1/maps/temple", { ...ROOM, name: "temple", obstacles: [PILLAR] });
  await navd.call("PUT", GAME, { map: "room", agents: [GUARD], ...request });
  const whileCutOff = await cuttableStreams(page);
  await playground.go({ session: "game", mode: "watch" });
  await playground.shows("#clock", /^Tick 0$/);
  await playground.shows("#graph-size", EMPTY_ROOM);
  return { navd, playground, page, whileCutOff };
}

test("it asks for a key, and with a read key watches a game and its edits", async (t) => {
  const navd = await startNavd(t, { key: "the-secret-that-writes", readKey: "the-secret-that-reads" });
  await navd.call("PUT", "v1/maps/room", ROOM);
  await navd.call("PUT", GAME, { map: "room", agents: [GUARD] });
  const playground = await Playground.tab(t, navd.url);
  const { page } = playground;
  await playground.go();

  await playground.field("API key").fill("a-wrong-key");
  await playground.press("Connect");
  await playground.shows("#key-dialog", /not accepted/);
  await playground.field("API key").fill("the-secret-that-reads");
  await playground.press("Connect");
  await playground.shows("#best", /Length/);
  assert.doesNotMatch(await page.innerText("#last-request"), /secret/);

  await playground.choose("Watch");
  await page.getByRole("button", { name: /^game/ }).click();
  await playground.shows("#legend", /1 idle/);
  const commands = [
    { type: "move_to", agent: "guard", to: [35, 5] },
    { type: "edit_map", put: { obstacles: [PILLAR] } },
  ];
  await navd.call("POST", `${GAME}/step`, { commands, ticks: 5 });
  await playground.shows("#legend", /1 moving/);
  await playground.shows("#clock", /Tick 5$/);
  await playground.shows("#graph-size", /\d\d vertices/);
});

test("a session that has ended is not shown as live, and its successor has its own map", async (t) => {
  const { navd, playground } = await watch(t);
  await navd.call("DELETE", GAME);
  await playground.shows("#note:visible", /The session has ended/);
  await playground.shows("#clock", /^Ended at tick 0$/);
  await playground.shows("#legend", /^$/);

  await navd.call("PUT", GAME, { map: "temple" });
  await playground.shows("#maps option:checked", /^temple \(watched\)/);
  await playground.shows("#clock", /^Tick 0$/);
  await playground.hides("#note");
});

test("a session that is made anew while the page is cut off is drawn on its own map", async (t) => {
  const { navd, playground, whileCutOff } = await watch(t);
  await whileCutOff(async () => {
    await playground.shows("#clock", /^Cut off at tick 0$/);
    await navd.call("DELETE", GAME);
    await navd.call("PUT", GAME, { map: "temple", agents: [GUARD] });
    await navd.call("POST", `${GAME}/step`, { ticks: 9 });
  });
  await playground.shows("#clock", /^Tick 9$/);
  await playground.shows("#maps option:checked", /^temple \(watched\)/);
  await playground.shows("#graph-size", /\d\d vertices/);
});

test("events that happen while the page is cut off are shown, and each only once", async (t) => {
  const { navd, playground, page, whileCutOff } = await watch(t);
  const spawn = (/** @type {string} */ id) =>
    navd.call("POST", `${GAME}/step`, { commands: [{ type: "spawn", agents: [{ id, position: [9, 9] }] }] });
  await spawn("early");
  await playground.shows("#events", /early: spawned/);
  await whileCutOff(() => spawn("late"));
  await eventually(async () => {
    const events = await page.locator("#events li").allInnerTexts();
    assert.deepEqual(
      events.filter((event) => /(early|late): spawned/.test(event)),
      ["late: spawned", "early: spawned"],
    );
  });
});

test("the inspector shows the active nodes of a custom brain", async (t) => {
  const root = { type: "selector", children: [{ type: "branch", name: "graze", run: { type: "wander" } }] };
  const { navd, playground } = await watch(t, { brains: { sheep: { root } }, agents: [{ ...GUARD, brain: "sheep" }] });
  await navd.call("POST", `${GAME}/step`, { ticks: 2 });
  await playground.shows("#legend", /1 graze/);
  await playground.press("Select next agent");
  await playground.shows("#inspector:visible", /Runs selector › branch “graze” › wander/);
});
