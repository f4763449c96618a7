// What a session is doing: its clock, its agents by state, and its latest events.

import { make, part } from "../dom.js";
import { lookOf, traceBody } from "../draw/agents.js";
import { figure } from "../numbers.js";
import { on, state } from "../state.js";

/** @import { Event } from "navd-api" */
/** @import { Pen } from "../viewport.js" */

const SHOWN_EVENTS = 9;
/** Text that changes faster cannot be read. */
const REFRESH_MILLISECONDS = 200;

/** @type {string[]} */
let events = [];
let refreshing = false;

export function startActivity() {
  on(["frame"], () => {
    const gap = state.missed > 0 ? [`${figure(state.missed)} events are no longer kept`] : [];
    const latest = state.frame?.events.slice(-SHOWN_EVENTS).map(describe);
    events = latest ? [...events, ...gap, ...latest].slice(-SHOWN_EVENTS) : [];
  });
  on(["frame", "stage", "connected"], () => {
    if (!refreshing) setTimeout(refresh, REFRESH_MILLISECONDS);
    refreshing = true;
  });
}

function refresh() {
  refreshing = false;
  const { frame, agents } = state;
  const standing = state.stage.kind === "ended" ? "Ended at tick" : state.connected ? "Tick" : "Cut off at tick";
  part("clock").textContent = frame ? `${standing} ${figure(frame.tick)}` : "";
  const groups = [...Map.groupBy(agents, (agent) => agent.state)].sort(([a], [b]) => a.localeCompare(b));
  part("legend").replaceChildren(
    ...groups.map(([name, { length }]) => make("li", {}, icon(name), `${figure(length)} ${name}`)),
  );
  part("events").replaceChildren(...events.toReversed().map((event) => make("li", {}, event)));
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
function describe({ type, agent, from, to, target, obstacle, link, trigger, name, detail }) {
  if (type === "state_changed") return `${agent}: ${from} → ${to}`;
  return [agent && `${agent}:`, type.replaceAll("_", " "), name ?? target ?? obstacle ?? link ?? trigger ?? detail]
    .filter(Boolean)
    .join(" ");
}
