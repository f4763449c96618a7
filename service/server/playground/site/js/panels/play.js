// Scenes, hordes and the clock.

import { post, send } from "../api.js";
import { button, make, part, select } from "../dom.js";
import { pixelOf, pixelRadius } from "../draw/agents.js";
import { colors, label } from "../draw/pen.js";
import { plus } from "../geometry.js";
import { SCENES } from "../scenes.js";
import { command, openSource } from "../stage.js";
import { metres, on, state } from "../state.js";

/** @import { Command, SampleQuery, SampleReply, SessionPatch } from "navd-api" */
/** @import { Scene } from "../scenes.js" */
/** @import { Layer } from "../viewport.js" */

const BODY_METRES = 0.4;

/** @type {{ scene: Scene, opening: number } | undefined} */
let playing;
let zombies = 0;

/** @param {() => boolean} mayLeave */
export function startPlay(mayLeave) {
  const options = (/** @type {Scene[]} */ scenes) => scenes.map(({ name }) => new Option(name));
  select("scenes").append(
    make("option", { value: "", disabled: true }, "Choose a scene"),
    ...Object.entries(SCENES).map(([label, scenes]) => make("optgroup", { label }, ...options(scenes))),
  );
  select("scenes").onchange = async () => {
    const scene = Object.values(SCENES)
      .flat()
      .find(({ name }) => name === select("scenes").value);
    try {
      if (scene && mayLeave()) await playScene(scene);
    } finally {
      showScene();
    }
  };
  button("horde").onclick = spawnHorde;
  button("clear").onclick = () => command(despawnAll());
  button("restart").onclick = () => command([...despawnAll(), ...(playing?.scene.commands ?? [])]);
  button("pause").onclick = () => setClock(state.frame?.clock === "manual" ? "realtime" : "manual");
  button("step").onclick = async () => {
    if (state.frame?.clock !== "manual") await setClock("manual");
    await post(`${state.stage.route}/step?agents=none`, { ticks: 1 });
  };
  on(["frame"], () => {
    const text = state.frame?.clock === "manual" ? "Resume" : "Pause";
    if (button("pause").textContent !== text) button("pause").textContent = text;
  });
  on(["stage"], () => {
    if (playing?.opening !== state.opening) playing = undefined;
    showScene();
    // The same map in a new draft: set its scene going again.
    return playing && command(playing.scene.commands);
  });
}

/** @param {Scene} scene */
export async function playScene(scene) {
  await openSource(await scene.map(), scene.ends);
  playing = { scene, opening: state.opening };
  showScene();
  await command(scene.commands);
}

/**
 * Random places where a body fits, on the level being shown.
 * @param {number} count
 * @param {Partial<SampleQuery>} [narrowing]
 */
export async function freePlaces(count, narrowing) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const query = { count, seed, level: state.level, radius: metres(BODY_METRES), ...narrowing };
  /** @type {SampleReply} */
  const { points } = await post(`${state.stage.route}/sample`, query, { quiet: true });
  if (points.length === 0) throw new Error("This level has no room for an agent.");
  return points;
}

/**
 * Names the agents that a scene is about: those that it sends on patrol.
 * @type {Layer}
 */
export function drawCast(pen) {
  const cast = playing?.scene.commands.flatMap((order) => (order.type === "patrol" ? [order.agent] : [])) ?? [];
  for (const agent of state.agents.filter(({ id }) => cast.includes(id))) {
    label(pen, plus(pixelOf(agent), [0, -pixelRadius(agent) - 10]), agent.id, colors.text);
  }
}

function showScene() {
  button("restart").disabled = !playing;
  select("scenes").value = playing?.scene.name ?? "";
  part("scene-about").textContent = playing?.scene.about ?? "Or play on the map that is open.";
}

/** @returns {Command[]} */
const despawnAll = () => state.agents.map(({ id }) => ({ type: "despawn", agent: id }));

async function spawnHorde() {
  const places = await freePlaces(Number(select("horde-size").value));
  const agents = places.map((position) => ({
    id: `horde-${++zombies}`,
    position,
    level: state.level,
    brain: "zombie",
  }));
  await command([{ type: "spawn", agents }]);
}

/** @param {SessionPatch["clock"]} clock */
const setClock = (clock) => send("PATCH", `${state.stage.route}?agents=none`, { body: { clock } });
