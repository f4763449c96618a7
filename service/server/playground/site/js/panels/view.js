// The controls over the map: which graph and level are shown.

import { get, messageOf, send } from "../api.js";
import { button, onChoice, part, select } from "../dom.js";
import { drawGrid, drawNavmesh, drawWaypointGraph } from "../draw/graph.js";
import { ZOOM_STEP, zoom } from "../input.js";
import { figure } from "../numbers.js";
import { onStage } from "../questions.js";
import { on, state, update } from "../state.js";
import { coalesced } from "../tasks.js";
import { fit, repaintGround } from "../viewport.js";
import { firstRadius } from "./radius.js";

/** @import { Graph } from "../state.js" */
/** @import { Layer } from "../viewport.js" */

/** @type {Layer} */
export function drawGraph(pen) {
  const { navmesh, grid, waypoints } = state.drawnGraph;
  if (navmesh) drawNavmesh(pen, navmesh);
  if (grid) drawGrid(pen, grid);
  if (waypoints) drawWaypointGraph(pen, waypoints);
}

export function startView() {
  onChoice("graph", (/** @type {typeof state.graph} */ graph) => update({ graph }));
  select("level").onchange = () => update({ level: Number(select("level").value) });
  button("zoom-in").onclick = () => zoom(ZOOM_STEP);
  button("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
  button("fit").onclick = fit;

  on(["opening"], () => {
    part("graph-size").textContent = "";
    update({ drawnGraph: {}, radius: firstRadius() });
    fit();
  });
  on(["source", "level", "space"], showLevels);
  on(["source", "level", "drawnGraph"], repaintGround);
  on(["source", "graph", "radius", "space", "connected"], coalesced(loadGraph));
}

function showLevels() {
  const levels = [...new Set(state.floors.map(({ level = 0 }) => level))].sort((a, b) => a - b);
  if (levels.length > 0 && !levels.includes(state.level)) return update({ level: levels.includes(0) ? 0 : levels[0] });
  select("level").replaceChildren(...levels.map((level) => new Option(`${level}`)));
  select("level").value = `${state.level}`;
  part("level-field").hidden = levels.length < 2 || state.space !== undefined;
}

async function loadGraph() {
  try {
    const drawnGraph = await onStage(fetchGraph);
    if (!drawnGraph) return;
    const { navmesh, grid, waypoints: web } = drawnGraph;
    const lists = {
      polygons: navmesh?.polygons,
      vertices: navmesh?.vertices,
      cells: grid?.cells,
      waypoints: web?.nodes,
      edges: web?.edges,
    };
    const counts = Object.entries(lists).flatMap(([name, list]) => (list ? [`${figure(list.length)} ${name}`] : []));
    Object.assign(part("graph-size"), { textContent: counts.join(", "), className: "" });
    update({ drawnGraph });
  } catch (error) {
    Object.assign(part("graph-size"), { textContent: `No graph: ${messageOf(error)}`, className: "failure" });
    update({ drawnGraph: {} });
  }
}

/**
 * @param {string} route
 * @returns {Promise<Graph>}
 */
async function fetchGraph(route) {
  const { graph, radius, space } = state;
  if (graph === "waypoints") return { waypoints: await get(`${route}/waypoints?radius=${radius}`) };
  if (graph !== "navmesh")
    return { grid: await get(`${route}/grid?shape=${graph === "hex" ? "hex" : "square"}&radius=${radius}`) };
  const navmesh = await get(`${route}/navmesh?radius=${radius}`);
  const model = space && (await send("GET", `${route}/navmesh?radius=${radius}&format=obj`, { quiet: true }));
  return { navmesh, model: await model?.text() };
}
