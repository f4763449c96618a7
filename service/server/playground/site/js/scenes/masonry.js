// Builds a level's meshes out of convex solids, with y up.

import { toDecimals } from "../numbers.js";
import { many } from "./kit.js";

/** @import { Point, TriangleMesh } from "navd-api" */

/** @typedef {number[][][]} Solid Its faces, each counter-clockwise from outside. */

/**
 * A solid between two rings that go the same way round as `footprint`'s.
 * @param {number[][]} low
 * @param {number[][]} high
 * @returns {Solid}
 */
function between(low, high) {
  const sides = low.map((_, at) => [low[at], high[at], high[(at + 1) % low.length], low[(at + 1) % low.length]]);
  return [low, high.toReversed(), ...sides];
}

/** @type {(ring: Point[], height: number | number[]) => number[][]} */
const raised = (ring, height) => ring.map(([x, z], at) => [x, Array.isArray(height) ? height[at] : height, z]);

/** @type {(ring: Point[], low: number, high: number | number[]) => Solid} The top may have a height for each corner. */
export const prism = (ring, low, high) => between(raised(ring, low), raised(ring, high));

/** @type {(west: number, north: number, east: number, south: number) => Point[]} */
export const footprint = (west, north, east, south) => [
  [west, north],
  [east, north],
  [east, south],
  [west, south],
];

/** @type {(west: number, north: number, east: number, south: number, low: number, high: number) => Solid} */
export const block = (west, north, east, south, low, high) => prism(footprint(west, north, east, south), low, high);

/** @type {(center: Point, radius: number, degrees: number) => Point} */
export const polar = ([x, z], radius, degrees) => [
  x + radius * Math.cos((degrees * Math.PI) / 180),
  z + radius * Math.sin((degrees * Math.PI) / 180),
];

/** @type {(center: Point, radius: number, sides: number) => Point[]} */
export const round = (center, radius, sides) => many(sides, (side) => polar(center, radius, (360 * side) / sides));

/** @type {(center: Point, radius: number, sides: number, low: number, high: number) => Solid} */
export const spire = (center, radius, sides, low, high) =>
  between(raised(round(center, radius, sides), low), raised(round(center, radius / 100, sides), high));

/**
 * @param {string} id
 * @param {Solid[]} solids
 * @returns {TriangleMesh}
 */
export function mesh(id, solids) {
  /** @type {TriangleMesh} */
  const { vertices, triangles } = { vertices: [], triangles: [] };
  for (const face of solids.flat()) {
    const first = vertices.length;
    vertices.push(...face.map((corner) => corner.map((value) => toDecimals(value, 3))));
    triangles.push(...many(face.length - 2, (at) => [first, first + at + 1, first + at + 2]));
  }
  return { id, vertices, triangles };
}
