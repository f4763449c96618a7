// The best path between the two ends, beside that of A*.

import { messageOf, send } from "../api.js";
import { input, make, part } from "../dom.js";
import { colors } from "../draw/pen.js";
import { drawRoute } from "../draw/route.js";
import { figure, toDecimals } from "../numbers.js";
import { floorFields } from "../projection.js";
import { onStage } from "../questions.js";
import { hasMeshes, on, state, update } from "../state.js";
import { coalesced } from "../tasks.js";
import { repaint } from "../viewport.js";
import { showsPath } from "./ends.js";
import { startTrace, stopTrace } from "./trace.js";

/** @import { Path, PathQuery } from "navd-api" */
/** @import { Place } from "../state.js" */
/** @import { Layer } from "../viewport.js" */

/** @typedef {{ path?: Path, milliseconds?: number, failure?: string }} Answer */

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

export function startPath() {
  const refresh = coalesced(findPaths);
  input("smooth").onchange = refresh;
  startTrace(() => state.ends && astarQuery(state.ends));
  on(["opening"], clear);
  on(["stage", "source", "graph", "radius", "mode", "ends", "connected"], refresh);
  on(["paths"], repaint);
}

/** @type {Layer} */
export function drawPaths(pen) {
  const { best, astar } = state.paths;
  if (best) drawRoute(pen, best, colors.void, 6);
  if (best) drawRoute(pen, best, colors.best, 3);
  if (astar) drawRoute(pen, astar, colors.astar, 2, [7, 5]);
}

function clear() {
  update({ paths: {} });
  for (const id of ["best-figures", "astar-figures"]) part(id).replaceChildren();
}

/** @type {(ends: Place[]) => PathQuery} */
const bestQuery = ([from, to]) => ({
  from: from.position,
  ...floorFields(from, "from_"),
  to: to.position,
  ...floorFields(to, "to_"),
  radius: state.radius,
  ...(hasMeshes() ? { follow_ground: true } : {}),
});

/** @type {(ends: Place[]) => PathQuery} */
const astarQuery = (ends) => ({
  ...bestQuery(ends),
  graph: state.graph,
  algorithm: "astar",
  smooth: input("smooth").checked,
});

async function findPaths() {
  stopTrace();
  const { ends, graph, stage } = state;
  if (!ends || !showsPath() || !stage.route) return clear();
  // The best path is asked last, so that it is the one to copy as curl.
  const answers = await onStage((route) =>
    Promise.all([astarQuery(ends), bestQuery(ends)].map((query) => findPath(route, query))),
  );
  if (!answers) return;
  const [astar, best] = answers;
  update({ paths: { best: best.path, astar: astar.path } });
  const weighted = best.path && Math.abs(best.path.cost - best.path.length) > 1e-9 * best.path.cost;
  part("best-name").textContent = weighted ? "Cheapest path" : "Shortest path";
  part("astar-name").textContent = ASTAR_NAMES[graph];
  showFigures("best-figures", best, best.path?.optimal ? "Exact: no way is better." : "Bends to suit the terrain.");
  showFigures("astar-figures", astar, astar.path && best.path ? comparison(astar.path, best.path) : "");
}

/**
 * @param {Path} astar
 * @param {Path} best
 */
function comparison(astar, best) {
  const excess = astar.status === "complete" ? (astar.cost / best.cost - 1) * 100 : 0;
  return Math.abs(excess) >= 0.05
    ? `Costs ${Math.abs(excess).toFixed(1)}% ${excess > 0 ? "more" : "less"}.`
    : "As good, this time.";
}

/**
 * @param {string} route
 * @param {PathQuery} query
 * @returns {Promise<Answer>}
 */
async function findPath(route, query) {
  try {
    const response = await send("POST", `${route}/path`, { body: query });
    const milliseconds = Number(response.headers.get("Server-Timing")?.match(/dur=([\d.]+)/)?.[1]);
    return { path: await response.json(), milliseconds };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

/**
 * @param {string} id
 * @param {Answer} answer
 * @param {string} verdict
 */
function showFigures(id, { path, milliseconds = 0, failure }, verdict) {
  if (!path) return part(id).replaceChildren(make("p", { className: "hint failure" }, `No answer: ${failure}`));
  const time = milliseconds < 1 ? `${Math.round(milliseconds * 1000)} µs` : `${milliseconds.toFixed(1)} ms`;
  const { length, cost, heights = [] } = path;
  const rise = (heights.at(-1) ?? 0) - (heights[0] ?? 0);
  const middle =
    heights.length > 0 && Math.abs(cost - length) <= 1e-9 * cost
      ? { Rise: figure(toDecimals(rise, 2)) }
      : { Cost: figure(cost) };
  const figures = { Length: figure(length), ...middle, Search: time };
  const terms = Object.entries(figures).flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]);
  const outcome = path.status === "partial" ? "this gets as near as it can" : "there is no path";
  const note = path.reason ? `${REASONS[path.reason]}: ${outcome}.` : verdict;
  part(id).replaceChildren(make("dl", {}, ...terms), make("p", { className: "hint" }, note));
}
