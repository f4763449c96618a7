// The controls over the map: which graph, radius and level are shown.

import { get } from "../api.js";
import { button, figure, input, onChoice, part, select } from "../dom.js";
import { drawGrid, drawNavmesh, drawWaypointGraph } from "../draw/graph.js";
import { ZOOM_STEP, zoom } from "../input.js";
import { whileOpen } from "../stage.js";
import { metres, on, state, update } from "../state.js";
import { coalesced } from "../tasks.js";
import { fit, repaintGround } from "../viewport.js";

/** @import { Grid, Navmesh, WaypointGraph } from "navd-api" */
/** @import { Layer } from "../viewport.js" */

const METRES_A_NOTCH = 0.1;

/** @type {Layer | undefined} */
let drawLoaded;

/** @type {Layer} */
export const drawGraph = (pen) => drawLoaded?.(pen);

export function startView() {
  onChoice("graph", (/** @type {typeof state.graph} */ graph) => update({ graph }));
  input("radius").oninput = readRadius;
  select("level").onchange = () => update({ level: Number(select("level").value) });
  button("zoom-in").onclick = () => zoom(ZOOM_STEP);
  button("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
  button("fit").onclick = fit;

  on(["opening"], () => {
    drawLoaded = undefined;
    part("graph-size").textContent = "";
    // Start at a radius that the map has baked ahead.
    input("radius").valueAsNumber = (state.source.radii?.[0] ?? 0) / metres(METRES_A_NOTCH);
    readRadius();
    fit();
  });
  on(["source", "level"], showLevels);
  on(["source", "level"], repaintGround);
  on(["source", "graph", "radius"], coalesced(loadGraph));
}

function readRadius() {
  const radius = Number(metres(input("radius").valueAsNumber * METRES_A_NOTCH).toPrecision(2));
  part("radius-value").textContent = input("radius").ariaValueText = figure(radius);
  update({ radius });
}

function showLevels() {
  const levels = [...new Set(state.floors.map(({ level = 0 }) => level))].sort((a, b) => a - b);
  if (levels.length > 0 && !levels.includes(state.level)) return update({ level: levels.includes(0) ? 0 : levels[0] });
  select("level").replaceChildren(...levels.map((level) => new Option(`${level}`)));
  select("level").value = `${state.level}`;
  part("level-field").hidden = levels.length < 2;
}

async function loadGraph() {
  if (!state.stage.route) return;
  const loaded = await whileOpen(fetchGraph());
  if (!loaded) return;
  drawLoaded = loaded.draw;
  const counts = Object.entries(loaded.counts).map(([name, { length }]) => `${figure(length)} ${name}`);
  part("graph-size").textContent = counts.join(", ");
  repaintGround();
}

/** @returns {Promise<{ draw: Layer, counts: Record<string, unknown[]> }>} */
async function fetchGraph() {
  const { stage, graph, radius } = state;
  if (graph === "navmesh") {
    /** @type {Navmesh} */
    const mesh = await get(`${stage.route}/navmesh?radius=${radius}`);
    return { draw: (pen) => drawNavmesh(pen, mesh), counts: { polygons: mesh.polygons, vertices: mesh.vertices } };
  }
  if (graph === "waypoints") {
    /** @type {WaypointGraph} */
    const web = await get(`${stage.route}/waypoints?radius=${radius}`);
    return { draw: (pen) => drawWaypointGraph(pen, web), counts: { waypoints: web.nodes, edges: web.edges } };
  }
  /** @type {Grid} */
  const grid = await get(`${stage.route}/grid?shape=${graph === "hex" ? "hex" : "square"}&radius=${radius}`);
  return { draw: (pen) => drawGrid(pen, grid), counts: { cells: grid.cells } };
}
