// Agents. Each state has a shape of its own as well as a colour.

import { camera } from "../camera.js";
import { FRAMES_A_SECOND } from "../frames.js";
import { distance, least, plus, ring } from "../geometry.js";
import { projection } from "../projection.js";
import { body, on, onLevel, state } from "../state.js";
import { animate } from "../viewport.js";
import { colors, PIECES_A_PATH, stroke } from "./pen.js";

/** @import { Point } from "navd-api" */
/** @import { Agent } from "../frames.js" */
/** @import { Layer, Pen } from "../viewport.js" */

/** @typedef {{ color: string, corners: Point[] }} Look The corners are for a body of radius 1 that faces along x. */

const star = (/** @type {number} */ points, /** @type {number} */ outer, /** @type {number} */ inner) =>
  ring([0, 0], 1, 2 * points).map((corner, index) => plus([0, 0], corner, index % 2 ? inner : outer));
const drop = [[1.5, 0], ...ring([0, 0], 1, 12).slice(2, -2)];
/** @type {(...numbers: number[]) => Point[]} */
const corners = (...numbers) => numbers.flatMap((x, index) => (index % 2 ? [] : [[x, numbers[index + 1]]]));

/** @type {Map<string, Look>} */
const LOOKS = new Map([
  ["idle", { color: "#c3d0e0", corners: ring([0, 0], 1, 12) }],
  ["moving", { color: "#7db8ff", corners: drop }],
  ["wander", { color: "#8fd46a", corners: corners(1.3, 0, 0.4, 0.9, -0.9, 0.9, -0.9, -0.9, 0.4, -0.9) }],
  ["seek", { color: "#f5e663", corners: corners(1.4, 0, 0, 1, -1.2, 0, 0, -1) }],
  ["chase", { color: "#ff8e4f", corners: corners(1.5, 0, -1.1, 1.15, -0.5, 0, -1.1, -1.15) }],
  ["attack", { color: "#ff5470", corners: star(6, 1.45, 0.75) }],
  ["dead", { color: "#76859a", corners: star(4, 1.3, 0.35) }],
]);
const OTHER_COLORS = ["#f59ad3", "#63e0e6", "#c9a7ff", "#e6c88a", "#b0f0b0"];

/** Bodies are drawn no smaller than this, unless there is a multitude. */
const LEGIBLE_PIXELS = 3.5;
const MULTITUDE = 1000;
const PICK_PIXELS = 9;

let frameTime = 0;
on(["agents"], () => {
  frameTime = performance.now();
  animate();
});

/**
 * The states of a session's own brains get a look when they are first seen.
 * @param {string} name
 */
export function lookOf(name) {
  const look = LOOKS.get(name) ?? {
    color: OTHER_COLORS[LOOKS.size % OTHER_COLORS.length],
    corners: ring([0, 0], 1.25, 3 + (LOOKS.size % 4)),
  };
  LOOKS.set(name, look);
  return look;
}

/** Seconds since the last frame, through which agents glide on so that motion is as smooth as the screen. */
export function glide() {
  const seconds = state.frame?.clock === "realtime" ? (performance.now() - frameTime) / 1000 : 0;
  return Math.min(seconds, 1 / FRAMES_A_SECOND);
}

/** Where an agent is drawn: in 3D, the middle of its body. */
export const pixelOf = (/** @type {Agent} */ agent, seconds = glide()) =>
  state.space
    ? state.space.toScreen(plus(agent.position, agent.velocity, seconds), middleHeight(agent))
    : plus(camera.toScreen(agent.position), camera.turn(agent.velocity), seconds * camera.scale);

export const middleHeight = (/** @type {{ height?: number }} */ { height = 0 }) => height + body().agent_height / 2;

/** @param {Agent} agent */
export function pixelRadius({ position, height, radius }) {
  const reach = state.space ? Math.max(radius, body().agent_height / 2) : radius;
  return Math.max(reach * projection().scaleAt(position, height), state.agents.length > MULTITUDE ? 1 : LEGIBLE_PIXELS);
}

/** @param {Point} pixel */
export function agentAt(pixel) {
  return least(state.agents.filter(projection().shows), (agent) => {
    const gap = distance(pixelOf(agent, 0), pixel);
    const isNear = gap <= (state.space ? 0.7 * pixelRadius(agent) : Math.max(pixelRadius(agent), PICK_PIXELS));
    return isNear && !state.space?.hides(agent.position, middleHeight(agent)) ? gap : Infinity;
  });
}

/** @type {Layer} */
export function drawStunned(pen) {
  const stunned = state.agents.filter((agent) => agent.stunned && projection().shows(agent));
  const halos = stunned.map((agent) => ring(pixelOf(agent), pixelRadius(agent) + 4, 12));
  stroke(pen, halos, colors.best, 1.5, [2, 3]);
}

/**
 * @param {Pen} pen
 * @param {Look} look
 * @param {Point} at
 * @param {Point} facing
 * @param {number} radius
 */
export function traceBody(pen, look, [x, y], [cos, sin], radius) {
  look.corners.forEach(([ahead, aside], index) => {
    const [cornerX, cornerY] = [x + radius * (ahead * cos - aside * sin), y + radius * (ahead * sin + aside * cos)];
    if (index === 0) pen.moveTo(cornerX, cornerY);
    else pen.lineTo(cornerX, cornerY);
  });
}

/** @type {Layer} */
export function drawAgents(pen) {
  const seconds = glide();
  const few = state.agents.length <= MULTITUDE;
  Object.assign(pen, { strokeStyle: colors.void, lineWidth: 2 });
  for (const [name, agents] of Map.groupBy(state.agents.filter(onLevel), (agent) => agent.state)) {
    const look = lookOf(name);
    pen.fillStyle = look.color;
    for (let start = 0; start < agents.length; start += PIECES_A_PATH) {
      pen.beginPath();
      for (const agent of agents.slice(start, start + PIECES_A_PATH)) {
        const [at, radius] = [pixelOf(agent, seconds), pixelRadius(agent)];
        if (!camera.mayShow([at], 2 * radius)) continue;
        if (radius < LEGIBLE_PIXELS) pen.fillRect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius);
        else traceBody(pen, look, at, camera.turn(agent.facing), radius);
      }
      if (few) pen.stroke();
      pen.fill();
    }
  }
  if (few && state.agents.length > 0 && seconds > 0 && seconds < 1 / FRAMES_A_SECOND) animate();
}
