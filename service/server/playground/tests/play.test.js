import assert from "node:assert/strict";
import { test } from "node:test";
import { SCENES } from "../site/js/scenes.js";
import { eventually, Playground, ROOM, startNavd, visit } from "./harness.js";

/** @import { AgentState, Command, Event, Frame } from "navd-api" */

/** The route of the page's own session. @param {Awaited<ReturnType<typeof startNavd>>} navd */
async function draftOf(navd) {
  let route = "";
  await eventually(async () => {
    const { items } = await navd.call("GET", "v1/sessions");
    assert.equal(items.length, 1);
    route = `v1/sessions/${items[0].id}`;
  });
  return route;
}

test("the player walks, is chased and bitten, and shoots back", async (t) => {
  const { navd, playground, page } = await visit(t);
  await playground.openMap(ROOM, [1, 1], [2, 2]);
  const draft = await draftOf(navd);
  await playground.choose("Play");
  await playground.press("Join as the player");
  await playground.shows("#health", /Health 100/);
  const order = (/** @type {Command[]} */ ...commands) => navd.call("POST", `${draft}/commands`, { commands });
  await order(
    { type: "place", agent: "player", position: [15, 10] },
    { type: "configure", agent: "player", health: 1e5 },
  );
  await page.keyboard.down("KeyD");
  await eventually(async () => assert.ok((await navd.call("GET", draft)).agents[0].position[0] > 17));
  await page.keyboard.up("KeyD");

  await playground.press("Spawn a horde");
  await playground.shows("#legend", /chase|attack/);
  await playground.shows("#health", /Health \d\d,\d+$/);
  await playground.press("Pause");
  await page.getByRole("button", { name: "Resume" }).waitFor();

  // Leave one hunter, standing in the line of fire.
  /** @type {Frame} */
  const { agents, tick } = await navd.call("GET", draft);
  const hunter = agents.find(({ target }) => target === "player");
  assert.ok(hunter);
  const others = agents.filter(({ id }) => id !== hunter.id && id !== "player");
  await order(
    ...others.map(({ id }) => /** @type {Command} */ ({ type: "despawn", agent: id })),
    { type: "place", agent: "player", facing: [1, 0], position: [2, 19] },
    { type: "place", agent: hunter.id, position: [3, 19] },
  );
  await playground.press("Step");
  await playground.shows("#clock", new RegExp(`Tick ${(tick + 1).toLocaleString("en")}$`));
  await playground.click([3, 19]);
  await playground.shows("#inspector", /(Sees|Hears) player/);
  await page.keyboard.press("Space");
  await playground.shows("#inspector", /Health 50,/);
});

test("the view follows the player across a join", async (t) => {
  const { navd, playground, page } = await visit(t);
  const terrace = { rect: { min: [40, 0], max: [60, 20] }, level: 1, height: 0.2 };
  const joins = [
    {
      points: [
        [40, 0],
        [40, 20],
      ],
      from_level: 0,
      to_level: 1,
    },
  ];
  const obstacles = [{ circle: { center: [50, 2], radius: 1 }, span: [0.1, 1] }];
  await playground.openMap({ ...ROOM, walkable: [...ROOM.walkable, terrace], joins, obstacles }, [1, 1], [2, 2]);
  const draft = await draftOf(navd);
  await playground.choose("Play");
  await playground.press("Join as the player");
  await playground.shows("#health", /Health 100/);
  const commands = [
    { type: "place", agent: "player", position: [38, 10] },
    { type: "move_to", agent: "player", to: [42, 10], to_height: 0.2 },
  ];
  await navd.call("POST", `${draft}/commands`, { commands });
  await eventually(async () => assert.equal(await page.getByLabel("Level").inputValue(), "1"));
});

test("every scene runs with no command refused", async (t) => {
  const { navd, playground, page } = await visit(t);
  await playground.isReady();
  await playground.choose("Play");
  let draft = await draftOf(navd);
  for (const { name, about } of Object.values(SCENES).flat().reverse()) {
    await page.getByLabel("Scene").selectOption(name);
    await page.getByText(about, { exact: true }).waitFor();
    await eventually(async () => assert.notEqual(await draftOf(navd), draft));
    draft = await draftOf(navd);
    await eventually(async () => {
      const { agents } = await navd.call("GET", draft);
      assert.ok(
        agents.some((/** @type {AgentState} */ { velocity }) => Math.hypot(...velocity) > 0.1),
        name,
      );
    });
    const { items } = await navd.call("GET", `${draft}/events`);
    assert.deepEqual(
      items.filter((/** @type {Event} */ { type }) => type === "command_rejected"),
      [],
      name,
    );
  }
});

test("it asks for a key, and with a read key watches a game and its edits", async (t) => {
  const navd = await startNavd(t, { key: "the-secret-that-writes", readKey: "the-secret-that-reads" });
  await navd.call("PUT", "v1/maps/room", ROOM);
  await navd.call("PUT", "v1/sessions/game", { map: "room", agents: [{ id: "guard", position: [5, 5] }] });
  const playground = await Playground.open(t, navd.url);
  const { page } = playground;

  await page.getByLabel("API key").fill("a-wrong-key");
  await playground.press("Connect");
  await playground.shows("#key-dialog", /not accepted/);
  await page.getByLabel("API key").fill("the-secret-that-reads");
  await playground.press("Connect");
  await playground.shows("#best", /Length/);
  assert.doesNotMatch(await page.innerText("#last-request"), /secret/);

  await playground.choose("Watch");
  await page.getByRole("button", { name: /^game/ }).click();
  await playground.shows("#legend", /1 idle/);
  const size = await page.innerText("#graph-size");
  const commands = [
    { type: "move_to", agent: "guard", to: [35, 5] },
    { type: "edit_map", put: { obstacles: [{ circle: { center: [20, 15], radius: 2 } }] } },
  ];
  await navd.call("POST", "v1/sessions/game/step", { commands, ticks: 5 });
  await playground.shows("#legend", /1 moving/);
  await playground.shows("#clock", /Tick 5$/);
  await eventually(async () => assert.notEqual(await page.innerText("#graph-size"), size));

  await navd.call("DELETE", "v1/sessions/game");
  await playground.complains(/The session has ended/);
});
