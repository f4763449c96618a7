// Where agents have just been, which is what shows one way of steering from another.

import { distance } from "../geometry.js";
import { on, onLevel, state } from "../state.js";
import { lookOf } from "./agents.js";
import { onScreen, stroke } from "./pen.js";

/** @import { Point } from "navd-api" */
/** @import { Layer } from "../viewport.js" */

const TRAIL_FRAMES = 40;
/** With more agents, trails would hide them. */
const MOST_AGENTS = 80;

/** @type {Map<string, Point[]>} */
let trails = new Map();

on(["agents"], () => {
  const agents = state.agents.length <= MOST_AGENTS ? state.agents.filter(onLevel) : [];
  trails = new Map(
    agents.map(({ id, position, radius, velocity }) => {
      const trail = trails.get(id) ?? [];
      const leapt = distance(trail.at(-1) ?? position, position) > radius + Math.hypot(...velocity);
      return [id, leapt ? [position] : [...trail.slice(1 - TRAIL_FRAMES), position]];
    }),
  );
});

/** @type {Layer} */
export function drawTrails(pen) {
  if (trails.size === 0) return;
  for (const { id, state: name } of state.agents) {
    const trail = onScreen(trails.get(id) ?? []);
    // The newer half is drawn twice, so a trail fades with age.
    for (const part of [trail, trail.slice(-TRAIL_FRAMES / 2)]) stroke(pen, [part], `${lookOf(name).color}28`, 2);
  }
}
