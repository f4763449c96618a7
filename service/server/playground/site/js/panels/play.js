// Scenes and the clock.

import { post, send } from "../api.js";
import { button, make, part, select } from "../dom.js";
import { pixelOf, pixelRadius } from "../draw/agents.js";
import { colors, label } from "../draw/pen.js";
import { startAgain } from "../editing.js";
import { plus } from "../geometry.js";
import { mayDropEdits } from "../leaving.js";
import { projection } from "../projection.js";
import { onStage } from "../questions.js";
import { SCENES, sceneNamed } from "../scenes/index.js";
import { command, openScene } from "../stage.js";
import { on, state, update } from "../state.js";
import { coalesced } from "../tasks.js";

/** @import { Command, SessionPatch } from "navd-api" */
/** @import { Director, Scene } from "../scenes/kit.js" */
/** @import { Layer } from "../viewport.js" */

/** @type {Director | undefined} */
let director;
/** @type {Command[]} */
let cues = [];

/** One request for each frame would build up a queue on a slow link, ahead of the user's own. */
const sendCues = coalesced(async () => {
  if (cues.length > 0) await command(cues.splice(0), { quiet: true });
});

export function startPlay() {
  const options = (/** @type {Scene[]} */ scenes) => scenes.map(({ name }) => new Option(name));
  select("scenes").append(
    make("option", { value: "", disabled: true }, "Choose a scene"),
    ...Object.entries(SCENES).map(([label, scenes]) => make("optgroup", { label }, ...options(scenes))),
  );
  select("scenes").onchange = async () => {
    const scene = sceneNamed(select("scenes").value);
    try {
      if (!scene || !mayDropEdits()) return;
      await openScene(scene);
      update({ played: true });
    } finally {
      showScene();
    }
  };
  button("clear").onclick = () => {
    [director, cues] = [undefined, []];
    update({ played: false });
    return command(state.agents.map(({ id }) => ({ type: "despawn", agent: id })));
  };
  button("restart").onclick = restart;
  button("pause").onclick = () => setClock(state.frame?.clock === "manual" ? "realtime" : "manual");
  button("step").onclick = async () => {
    if (state.frame?.clock !== "manual") await setClock("manual");
    await onStage((route) => post(`${route}/step?agents=none`, { ticks: 1 }));
  };
  on(["frame"], () => {
    const text = state.frame?.clock === "manual" ? "Resume" : "Pause";
    if (button("pause").textContent !== text) button("pause").textContent = text;
    if (state.frame && director) cues.push(...director(state.frame, state.agents));
    return sendCues();
  });
  // Each new draft of a scene's map sets it going afresh.
  on(["stage"], () => {
    showScene();
    [director, cues] = [state.scene?.director?.(), []];
    return state.scene && command(state.scene.commands, { quiet: true });
  });
}

/**
 * Names the agents that a scene is about.
 * @type {Layer}
 */
export function drawCast(pen) {
  for (const agent of state.agents.filter(
    (agent) => state.scene?.cast?.includes(agent.id) && projection().shows(agent),
  )) {
    label(pen, plus(pixelOf(agent), [0, -pixelRadius(agent) - 10]), agent.id, colors.text);
  }
}

function showScene() {
  button("restart").disabled = !state.scene;
  select("scenes").value = state.scene?.name ?? "";
  part("scene-about").textContent = state.scene?.about ?? "Or play on the map that is open.";
}

/** Puts the scene's own doors and barricades back as they were, and keeps what the user has drawn. */
async function restart() {
  const { scene, played } = state;
  if (!scene) return;
  const { obstacles = [], meshes = [] } = await scene.map();
  const first = new Map([...obstacles, ...meshes].map(({ id, enabled }) => [id, { enabled }]));
  /** @type {<T extends { id?: string | null }>(things?: T[]) => T[] | undefined} */
  const reset = (things) => things?.map((thing) => ({ ...thing, ...(thing.id ? first.get(thing.id) : {}) }));
  update({ played: false });
  await startAgain((source) => ({ ...source, obstacles: reset(source.obstacles), meshes: reset(source.meshes) }));
  if (scene === state.scene) update({ played });
}

/** @param {SessionPatch["clock"]} clock */
const setClock = (clock) => onStage((route) => send("PATCH", `${route}?agents=none`, { body: { clock } }));
