// The selected agent: what it senses, where it is going, and why.

import { get, post, refusedWith } from "../api.js";
import { camera } from "../camera.js";
import { button, make, part } from "../dom.js";
import { agentAt, lookOf, pixelOf, pixelRadius } from "../draw/agents.js";
import { colors, fill, label, stroke } from "../draw/pen.js";
import { drawRoute } from "../draw/route.js";
import { least, ring } from "../geometry.js";
import { figure, toDecimals } from "../numbers.js";
import { floorFields, pixelAt, projection } from "../projection.js";
import { onStage } from "../questions.js";
import { on, state, update } from "../state.js";
import { coalesced } from "../tasks.js";
import { animate } from "../viewport.js";

/** @import { AgentInsight, BrainInsight, Point, VisibilityReply } from "navd-api" */
/** @import { Tool } from "../input.js" */
/** @import { Layer } from "../viewport.js" */

/** @typedef {{ insight: AgentInsight, cone: Point[] }} Knowledge */

/** @type {Knowledge | undefined} */
let known;

const SENSED = { sight: "Sees", hearing: "Hears", memory: "Remembers", assigned: "Is set on", unknown: "Perceives" };
const ORDERS = new Map([
  ["move_to", "Has an order to move to a goal."],
  ["move_group", "Has an order to move in formation."],
  ["follow", "Has an order to follow another."],
  ["hold", "Has an order to hold its spot."],
  ["patrol", "Has an order to patrol."],
  ["steer", "Is driven by steering behaviours."],
]);

const selected = () => state.agents.find(({ id }) => id === state.selectedAgent);
/** Agents that only obey orders make no use of their senses. */
const thinks = (/** @type {AgentInsight} */ { settings }) => settings.brain !== "none" && settings.brain !== "external";

export function startInspector() {
  button("deselect").onclick = () => update({ selectedAgent: undefined });
  button("next-agent").onclick = () => {
    const next =
      state.agents[(state.agents.findIndex(({ id }) => id === state.selectedAgent) + 1) % state.agents.length];
    if (next) update({ selectedAgent: next.id, level: next.level });
  };
  on(["selectedAgent"], () => show(undefined));
  on(["selectedAgent", "frame"], coalesced(inspect));
}

/** @type {Tool} */
export const inspectTool = {
  click(at) {
    const agent = agentAt(at);
    return agent && (() => update({ selectedAgent: agent.id === state.selectedAgent ? undefined : agent.id }));
  },
};

/** @type {Layer} */
export function drawSenses(pen) {
  const agent = selected();
  if (!known || !agent || !projection().shows(agent)) return;
  const { insight, cone } = known;
  const [at, { color }] = [pixelOf(agent), lookOf(agent.state)];
  if (thinks(insight)) {
    const onItsFloor = (/** @type {Point} */ point) => projection().toScreen(point, agent.height);
    const outline = [...cone, ...cone.slice(0, 1)].map(onItsFloor);
    const hearing = insight.settings.senses?.hearing_range ?? 0;
    const earshot = ring([0, 0], hearing).map((offset) => onItsFloor(camera.step(agent.position, offset)));
    fill(pen, [outline], `${color}38`);
    stroke(pen, [outline], `${color}a0`, 1);
    stroke(pen, [earshot], `${color}c0`, 1.2, [3, 4]);
    const lowest = least(earshot, ([, y]) => -y);
    if (lowest && lowest[1] > at[1] + 30) label(pen, lowest, "hearing", color);
  }
  drawRoute(pen, { points: insight.path, levels: insight.levels, heights: insight.heights }, color, 2);
  if (insight.perceived) stroke(pen, [ring(pixelAt(insight.perceived), 12, 4)], color, 1.5);
  stroke(pen, [ring(at, pixelRadius(agent) + 5)], colors.text, 1.5);
}

async function inspect() {
  const id = state.selectedAgent;
  if (id === undefined) return;
  try {
    const latest = await onStage((route) => fetchInsight(route, id));
    if (id === state.selectedAgent) show(latest);
  } catch (error) {
    update({ selectedAgent: undefined });
    // An agent may leave at any moment.
    if (!refusedWith(error, 404)) throw error;
  }
}

/**
 * @param {string} route
 * @param {string} id
 */
async function fetchInsight(route, id) {
  /** @type {AgentInsight} */
  const insight = await get(`${route}/agents/${encodeURIComponent(id)}`, { quiet: true });
  const { position, facing } = insight.agent;
  const { sight_range: range, sight_angle: angle } = insight.settings.senses ?? {};
  if (!thinks(insight) || !range || !angle) return { insight, cone: [] };
  const query = { from: position, ...floorFields(insight.agent, "from_"), facing, range, angle };
  /** @type {VisibilityReply} */
  const { polygon } = await post(`${route}/visibility`, query, { quiet: true });
  return { insight, cone: polygon };
}

/** @param {Knowledge | undefined} latest */
function show(latest) {
  known = latest;
  part("inspector").hidden = !latest;
  animate();
  if (!latest) return;
  part("agent-name").textContent = `${latest.insight.agent.id}: ${latest.insight.agent.state}`;
  part("reasons").replaceChildren(...reasons(latest.insight).map((reason) => make("li", {}, reason)));
}

/** @param {AgentInsight} insight */
function reasons(insight) {
  const { agent, perceived, path, order } = insight;
  const short = (/** @type {number} */ value) => figure(toDecimals(value, 1));
  const gapTo = (/** @type {Point} */ point) => short(Math.hypot(...camera.offset(agent.position, point)));
  return [
    perceived && `${SENSED[perceived.sense]} ${perceived.agent}, ${gapTo(perceived.position)} away.`,
    !perceived && thinks(insight) && "Perceives no target.",
    insight.hit_from && "Was hit, and has yet to turn on the attacker.",
    insight.noise_at && `Heard a noise ${gapTo(insight.noise_at)} away.`,
    ...(insight.brain ? thoughts(insight.brain) : []),
    order && ORDERS.get(order),
    insight.obstacle && `Means to break ${insight.obstacle}.`,
    insight.planning && "Is waiting for a path.",
    path.length > 1 && `Heads for a point ${gapTo(path[path.length - 1])} away.`,
    agent.link && `Is crossing ${agent.link.id ?? "a link"}.`,
    insight.stuck_for >= 0.3 && `Has made no headway for ${short(insight.stuck_for)} s.`,
    insight.stunned_for > 0 && `Is stunned for ${short(insight.stunned_for)} s.`,
    `Health ${short(agent.health)}, speed ${short(Math.hypot(...agent.velocity))}, team ${agent.team}.`,
  ].filter((reason) => typeof reason === "string");
}

/** @param {BrainInsight} brain */
function thoughts({ active, transition, options }) {
  const nodes = active.map(({ type, name }) => (name ? `${type} “${name}”` : type));
  const scores = options.map(({ name, score }) => `${name} ${figure(score)}`);
  return [
    nodes.length > 0 && `Runs ${nodes.join(" › ")}.`,
    transition && `Went to “${transition.to}” when ${transition.when}.`,
    scores.length > 0 && `Scores ${scores.join(", ")}.`,
  ];
}
