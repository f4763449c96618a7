// A path between two ends that can be dragged: the best one, beside that of A*.

import { post, send } from "../api.js";
import { camera } from "../camera.js";
import { figure, input, make, part } from "../dom.js";
import { BADGE_RADIUS, badge, colors } from "../draw/pen.js";
import { drawRoute } from "../draw/route.js";
import { distance, least } from "../geometry.js";
import { whileOpen } from "../stage.js";
import { on, onLevel, state } from "../state.js";
import { coalesced } from "../tasks.js";
import { repaint } from "../viewport.js";
import { startTrace, stopTrace } from "./trace.js";

/** @import { Path, PathQuery, Point, SampleQuery, SampleReply } from "navd-api" */
/** @import { Tool } from "../input.js" */
/** @import { Layer } from "../viewport.js" */

/** @typedef {{ path: Path, milliseconds: number }} Answer */

const from = { letter: "A", field: "from", position: [0, 0], level: 0 };
const to = { letter: "B", field: "to", position: [0, 0], level: 0 };
let hasEnds = false;
/** @type {{ best: Path, astar: Path } | undefined} */
let paths;

const ASTAR_NAMES = {
  navmesh: "A* and funnel",
  grid: "A* on the grid",
  hex: "A* on hexes",
  waypoints: "A* on waypoints",
};
const REASONS = {
  from_blocked: "A is not on free ground",
  to_blocked: "B is not on free ground",
  disconnected: "No way joins A and B",
  unknown: "B is not reached",
};

const isShown = () => hasEnds && (state.mode === "path" || state.mode === "edit");
const refresh = coalesced(findPaths);

export function startPath() {
  for (const end of [from, to]) {
    const fields = [input(`${end.field}-x`), input(`${end.field}-y`)];
    for (const field of fields) {
      field.onchange = () => {
        const position = fields.map(({ valueAsNumber }) => valueAsNumber);
        if (position.every(Number.isFinite)) moveEnd(end, position);
      };
    }
  }
  input("smooth").onchange = refresh;
  startTrace(() => (hasEnds ? astarQuery() : undefined));
  on(["opening"], chooseEnds);
  on(["source", "graph", "radius", "mode"], refresh);
}

/** @type {Tool} */
export const endsTool = {
  grab(at) {
    const near = (/** @type {typeof from} */ end) => distance(camera.toScreen(end.position), at) <= BADGE_RADIUS + 4;
    const end = isShown() ? [to, from].find(near) : undefined;
    return end && { move: (pixel) => moveEnd(end, camera.pick(pixel)) };
  },
  click: (at, shift) =>
    isShown() && state.mode === "path" ? () => moveEnd(shift ? from : to, camera.pick(at)) : undefined,
};

/** @type {Layer} */
export function drawPaths(pen) {
  if (!isShown()) return;
  if (paths) {
    drawRoute(pen, paths.best, colors.void, 6);
    drawRoute(pen, paths.best, colors.best, 3);
    drawRoute(pen, paths.astar, colors.astar, 2, [7, 5]);
  }
  for (const end of [from, to]) {
    pen.globalAlpha = onLevel(end) ? 1 : 0.4;
    badge(pen, camera.toScreen(end.position), end.letter, colors.best);
  }
}

/**
 * @param {typeof from} end
 * @param {Point} position
 */
function moveEnd(end, position) {
  Object.assign(end, { position, level: state.level });
  [input(`${end.field}-x`).value, input(`${end.field}-y`).value] = position.map(String);
  refresh();
  repaint();
}

async function chooseEnds() {
  hasEnds = false;
  paths = undefined;
  for (const id of ["best-figures", "astar-figures"]) part(id).replaceChildren();
  if (!state.stage.route) return;
  const ends = state.stage.ends ?? (await whileOpen(farApart()));
  if (!ends) return;
  moveEnd(from, camera.tidy(ends[0]));
  hasEnds = true;
  moveEnd(to, camera.tidy(ends[1]));
}

/** Two points that are far apart and joined, if there is any free ground. */
async function farApart() {
  const { stage, level, radius } = state;
  /** @type {(query: SampleQuery) => Promise<SampleReply>} */
  const sample = (query) => post(`${stage.route}/sample`, { level, radius, ...query }, { quiet: true });
  const [anywhere] = (await sample({ count: 1 })).points;
  if (!anywhere) return undefined;
  const { points } = await sample({ count: 40, reachable_from: anywhere, from_level: level });
  const farthest = (/** @type {Point} */ origin) => least(points, (point) => -distance(point, origin)) ?? origin;
  const start = farthest(anywhere);
  return [start, farthest(start)];
}

/** @returns {PathQuery} */
function bestQuery() {
  const levels = from.level || to.level ? { from_level: from.level, to_level: to.level } : {};
  return { from: from.position, to: to.position, ...levels, radius: state.radius };
}

/** @returns {PathQuery} */
const astarQuery = () => ({ ...bestQuery(), graph: state.graph, algorithm: "astar", smooth: input("smooth").checked });

async function findPaths() {
  stopTrace();
  if (!isShown()) return;
  // The best path is asked last, so that it is the one to copy as curl.
  const answers = await whileOpen(Promise.all([astarQuery(), bestQuery()].map(findPath)));
  if (!answers) return;
  const [astar, best] = answers;
  paths = { best: best.path, astar: astar.path };
  const weighted = Math.abs(best.path.cost - best.path.length) > 1e-9 * best.path.cost;
  const excess = astar.path.status === "complete" ? (astar.path.cost / best.path.cost - 1) * 100 : 0;
  const comparison = `Costs ${Math.abs(excess).toFixed(1)}% ${excess > 0 ? "more" : "less"}.`;
  part("best-name").textContent = weighted ? "Cheapest path" : "Shortest path";
  part("astar-name").textContent = ASTAR_NAMES[state.graph];
  showFigures("best-figures", best, best.path.optimal ? "Exact: no way is better." : "Bends to suit the terrain.");
  showFigures("astar-figures", astar, Math.abs(excess) >= 0.05 ? comparison : "As good, this time.");
  repaint();
}

/**
 * @param {PathQuery} query
 * @returns {Promise<Answer>}
 */
async function findPath(query) {
  const response = await send("POST", `${state.stage.route}/path`, { body: query });
  const milliseconds = Number(response.headers.get("Server-Timing")?.match(/dur=([\d.]+)/)?.[1]);
  return { path: await response.json(), milliseconds };
}

/**
 * @param {string} id
 * @param {Answer} answer
 * @param {string} verdict
 */
function showFigures(id, { path, milliseconds }, verdict) {
  const time = milliseconds < 1 ? `${Math.round(milliseconds * 1000)} µs` : `${milliseconds.toFixed(1)} ms`;
  const figures = { Length: figure(path.length), Cost: figure(path.cost), Search: time };
  const terms = Object.entries(figures).flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]);
  const outcome = path.status === "partial" ? "this gets as near as it can" : "there is no path";
  const note = path.reason ? `${REASONS[path.reason]}: ${outcome}.` : verdict;
  part(id).replaceChildren(make("dl", {}, ...terms), make("p", { className: "hint" }, note));
}
