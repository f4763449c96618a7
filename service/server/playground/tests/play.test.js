import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOM, ROOM_WITH_DOOR } from "./support/maps.js";
import { visit } from "./support/playground.js";
import { eventually } from "./support/waiting.js";

/** @import { TestContext } from "node:test" */
/** @import { Command, Event, Frame, MapDocument } from "navd-api" */

/**
 * A game on a map, with a player who cannot die standing at [15, 10].
 * @param {TestContext} t
 * @param {MapDocument} [map]
 */
async function join(t, map) {
  const { navd, playground, page } = await visit(t, map);
  await playground.choose("Play");
  await playground.press("Resume");
  await playground.press("Join as the player");
  await playground.shows("#health", /Health 100/);
  const draft = await navd.draft();
  const order = (/** @type {Command[]} */ ...commands) => navd.call("POST", `${draft}/commands`, { commands });
  await order(
    { type: "place", agent: "player", position: [15, 10] },
    { type: "configure", agent: "player", health: 1e5 },
  );
  await playground.shows("#health", /Health 100,000/);
  /** @type {() => Promise<Frame>} */
  const frame = () => navd.call("GET", draft);
  return { navd, playground, page, order, frame };
}

test("the player walks, is chased and bitten, and shoots back", async (t) => {
  const { playground, page, order, frame } = await join(t);
  await page.keyboard.down("KeyD");
  await eventually(async () => assert.ok((await frame()).agents[0].position[0] > 17));
  await page.keyboard.up("KeyD");

  await playground.press("Spawn a horde");
  await order({
    type: "spawn",
    agents: [{ id: "biter", brain: "zombie", position: [20, 10], senses: { hearing_range: 50 } }],
  });
  await playground.shows("#legend", /chase|attack/);
  await playground.shows("#health", /Health \d\d,\d+$/);
  await eventually(async () => assert.equal((await frame()).agents.length, 22));
  await playground.press("Pause");
  await playground.button("Resume").waitFor();

  // Leave one hunter, standing in the line of fire.
  const { agents, tick } = await frame();
  await order(
    ...agents
      .filter(({ id }) => id.startsWith("horde"))
      .map(({ id }) => /** @type {Command} */ ({ type: "despawn", agent: id })),
    { type: "place", agent: "player", facing: [1, 0], position: [2, 19] },
    { type: "place", agent: "biter", position: [3, 19] },
  );
  await playground.press("Step");
  await playground.shows("#clock", new RegExp(`Tick ${(tick + 1).toLocaleString("en")}$`));
  await playground.click([3, 19], { shift: true });
  await playground.shows("#inspector", /(Sees|Hears) player/);
  await page.keyboard.press("Space");
  await playground.shows("#inspector", /Health 50,/);
});

test("after a button or a list is used, the keys go to the game", async (t) => {
  const { navd, playground, page, frame } = await join(t);
  await playground.press("Pause");
  await playground.press("Spawn a horde");
  await eventually(async () => assert.equal((await frame()).agents.length, 21));
  await page.keyboard.press("Space");
  await eventually(async () => {
    /** @type {{ items: Event[] }} */
    const { items } = await navd.call("GET", `${await navd.draft()}/events?limit=1000`);
    assert.ok(items.some(({ type }) => type === "shot"));
    assert.equal(items.filter(({ type }) => type === "spawned").length, 21);
  });

  await playground.select("Scene", "Arrive");
  await playground.shows("#health", /Health 100$/);
  await page.keyboard.down("ArrowDown");
  await eventually(async () => {
    /** @type {Frame} */
    const { agents } = await navd.call("GET", await navd.draft());
    assert.ok(agents.some(({ id, position }) => id === "player" && position[1] < 16));
  });
  await playground.shows("#scenes option:checked", /Arrive/);
});

test("a click on an agent goes to the door that it stands in, or shoots it", async (t) => {
  const { playground, page, order, frame } = await join(t, ROOM_WITH_DOOR);
  const agents = [
    { id: "porter", position: [20, 4] },
    { id: "victim", position: [10, 10] },
  ];
  await order({ type: "spawn", agents });
  await playground.shows("#legend", /3 idle/);
  await playground.click([10, 10]);
  await eventually(async () => assert.equal((await frame()).agents.find(({ id }) => id === "victim")?.health, 50));
  const { revision } = await frame();
  await playground.click([20, 4]);
  await eventually(async () => assert.equal((await frame()).revision, revision + 1));
  assert.ok(await page.isHidden("#inspector"));
});

test("the view follows the player across a join", async (t) => {
  const terrace = { rect: { min: [40, 0], max: [60, 20] }, level: 1, height: 0.2 };
  const points = [0, 20].map((y) => [40, y]);
  const joins = [{ points, from_level: 0, to_level: 1 }];
  const obstacles = [{ circle: { center: [50, 2], radius: 1 }, span: [0.1, 1] }];
  const { playground, order } = await join(t, { ...ROOM, walkable: [...ROOM.walkable, terrace], joins, obstacles });
  await order(
    { type: "place", agent: "player", position: [38, 10] },
    { type: "move_to", agent: "player", to: [42, 10], to_height: 0.2 },
  );
  await playground.shows("#level option:checked", /1/);
});

test("a game that is lost in a restart of the server is reported", async (t) => {
  const { navd, playground } = await join(t);
  await navd.restart();
  await playground.shows("#note:visible", /after a restart.*the game was lost/);
  await playground.press("Join as the player");
  await playground.shows("#health", /Health 100$/);
});

test("a click in Watch asks before it ends a game", async (t) => {
  const { navd, playground, page, frame } = await join(t);
  await navd.call("PUT", "v1/sessions/other", { map: "room" });
  await playground.choose("Watch");
  playground.agrees = false;
  await page.getByRole("button", { name: /^other/ }).click();
  await playground.asks(/This ends your game/);
  assert.equal((await frame()).agents[0].id, "player");

  playground.agrees = true;
  await page.getByRole("button", { name: /^other/ }).click();
  await playground.shows("#maps option:checked", /watched/);
});
