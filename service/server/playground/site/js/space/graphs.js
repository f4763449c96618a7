// Grids, waypoints and links, in space.

import { DoubleSide, Mesh, MeshBasicMaterial } from "../../vendor/three.js";
import { colors } from "../draw/pen.js";
import { plus } from "../geometry.js";
import { metres } from "../state.js";
import { CUT, fan, geometryOf, linesOf } from "./solids.js";

/** @import { Point } from "navd-api" */
/** @import { Object3D } from "three" */
/** @import { Graph } from "../state.js" */
/** @import { Axes } from "./axes.js" */

const LIFT_METRES = 0.1;
const NODE_METRES = 0.15;
const DIAMOND = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/**
 * @param {Graph} graph
 * @param {Axes} axes
 */
export function graphObjects({ navmesh, grid, waypoints }, axes) {
  /** @type {(point: Point, height?: number | null) => number[]} */
  const lifted = (point, height) => axes.fromMap(point, (height ?? 0) + metres(LIFT_METRES));
  /** @type {(nodes: { position: Point, height?: number | null }[], outline: Point[], size: number) => Object3D} */
  const tiles = (nodes, outline, size) => {
    const corners = nodes.flatMap((node) =>
      fan(outline).flatMap((at) => lifted(plus(node.position, at, size), node.height)),
    );
    return new Mesh(geometryOf(corners), new MeshBasicMaterial({ color: colors.reachable, side: DoubleSide, ...CUT }));
  };
  const links = (navmesh ?? grid ?? waypoints)?.links ?? [];
  const ends = links.flatMap((link) => [...lifted(link.from, link.from_height), ...lifted(link.to, link.to_height)]);
  /** @type {Object3D[]} */
  const objects = [linesOf(ends, colors.link, 1)];
  if (grid) objects.push(tiles(grid.cells, grid.layout.outline, 0.8));
  if (waypoints) {
    const { nodes, edges } = waypoints;
    const lines = edges.flatMap(({ from, to }) =>
      [nodes[from], nodes[to]].flatMap((at) => lifted(at.position, at.height)),
    );
    objects.push(tiles(nodes, DIAMOND, metres(NODE_METRES)), linesOf(lines, colors.graph, 0.35));
  }
  return objects;
}
