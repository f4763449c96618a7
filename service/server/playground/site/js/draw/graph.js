// The three navigation graphs.

import { camera } from "../camera.js";
import { distance, plus, ring } from "../geometry.js";
import { onLevel } from "../state.js";
import { colors, fill, onScreen, stroke } from "./pen.js";

/** @import { Grid, Navmesh, Point, WaypointGraph } from "navd-api" */
/** @import { Pen } from "../viewport.js" */

/** Smaller cells are drawn as dots. */
const SMALLEST_CELL_PIXELS = 5;

/**
 * @param {Pen} pen
 * @param {Navmesh} navmesh
 */
export function drawNavmesh(pen, { vertices, polygons }) {
  const pixels = onScreen(vertices);
  /** @type {{ walls: Point[][], portals: Point[][] }} */
  const { walls, portals } = { walls: [], portals: [] };
  polygons.forEach((polygon, number) => {
    if (!onLevel(polygon)) return;
    polygon.neighbors.forEach((neighbor, side) => {
      const edge = [pixels[polygon.vertices[side]], pixels[polygon.vertices[(side + 1) % polygon.vertices.length]]];
      if (neighbor === null) walls.push(edge);
      else if (neighbor > number) portals.push(edge);
    });
  });
  stroke(pen, portals, `${colors.graph}30`, 1);
  stroke(pen, walls, `${colors.graph}90`, 1);
}

/**
 * @param {Pen} pen
 * @param {Grid} grid
 */
export function drawGrid(pen, { layout, cells }) {
  const [center, neighbor] = onScreen([layout.center, plus(layout.center, layout.x_step)]);
  const centers = cells.filter(onLevel).map(({ position }) => position);
  if (distance(center, neighbor) < SMALLEST_CELL_PIXELS) {
    pen.fillStyle = `${colors.graph}70`;
    for (const [x, y] of onScreen(centers)) pen.fillRect(x - 0.5, y - 0.5, 1, 1);
    return;
  }
  const outlines = centers.map((position) => onScreen(layout.outline.map((corner) => plus(position, corner, 0.88))));
  fill(pen, outlines, `${colors.graph}24`);
}

/**
 * @param {Pen} pen
 * @param {WaypointGraph} graph
 */
export function drawWaypointGraph(pen, { nodes, edges }) {
  const pixels = onScreen(nodes.map(({ position }) => position));
  const lines = edges.filter(({ from }) => onLevel(nodes[from])).map(({ from, to }) => [pixels[from], pixels[to]]);
  stroke(pen, lines, `${colors.graph}22`, 1);
  const shown = pixels.filter((pixel, node) => onLevel(nodes[node]) && camera.mayShow([pixel]));
  const size = shown.length > 2000 ? 1 : 2.5;
  fill(
    pen,
    shown.map((pixel) => ring(pixel, size, 6)),
    `${colors.graph}b0`,
  );
}
