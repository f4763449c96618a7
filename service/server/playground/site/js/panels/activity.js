// What a session is doing: its clock, its agents by state, and its latest events.

import { figure, make, part } from "../dom.js";
import { lookOf, traceBody } from "../draw/agents.js";
import { on, state } from "../state.js";

/** @import { Event } from "navd-api" */
/** @import { Pen } from "../viewport.js" */

const SHOWN_EVENTS = 9;
/** Text that changes faster cannot be read. */
const REFRESH_MILLISECONDS = 200;

/** @type {Event[]} */
let events = [];
let refreshing = false;

export function startActivity() {
  on(["frame"], () => {
    events = state.frame ? [...events, ...state.frame.events.slice(-SHOWN_EVENTS)].slice(-SHOWN_EVENTS) : [];
    if (!refreshing) setTimeout(refresh, REFRESH_MILLISECONDS);
    refreshing = true;
  });
}

function refresh() {
  refreshing = false;
  const { frame, agents } = state;
  part("clock").textContent = frame ? `Tick ${figure(frame.tick)}` : "";
  const groups = [...Map.groupBy(agents, (agent) => agent.state)].sort(([a], [b]) => a.localeCompare(b));
  part("legend").replaceChildren(
    ...groups.map(([name, { length }]) => make("li", {}, icon(name), `${figure(length)} ${name}`)),
  );
  part("events").replaceChildren(...events.toReversed().map((event) => make("li", {}, describe(event))));
}

/** @param {string} name */
function icon(name) {
  const canvas = make("canvas", { width: 32, height: 32 });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.fillStyle = lookOf(name).color;
  traceBody(pen, lookOf(name), [16, 16], [1, 0], 10);
  pen.fill();
  return canvas;
}

/** @param {Event} event */
function describe({ type, agent, from, to, target, obstacle, link, detail }) {
  if (type === "state_changed") return `${agent}: ${from} → ${to}`;
  return [agent && `${agent}:`, type.replaceAll("_", " "), target ?? obstacle ?? link ?? detail]
    .filter(Boolean)
    .join(" ");
}
