// Measures a spot on the level as the baker judges it: its slope, its head room, and whether a solid encloses it.

import { Vector3 } from "../../vendor/three.js";
import { ring } from "../geometry.js";
import { metres } from "../state.js";

/** @import { Hit, Level } from "./level.js" */

/** @typedef {{ slope: number, headRoom: number, isInSolid: boolean, looksDown: boolean }} Survey */

/** Rays start this far up, clear of faces that lie in the floor's own plane. */
const CLEAR_METRES = 0.02;
const UP = new Vector3(0, 1, 0);
const AROUND = ring([0, 0], 1, 7)
  .slice(1)
  .map(([x, z]) => new Vector3(x, 0.1, z).normalize());

/**
 * @param {Level} level
 * @param {Hit} spot
 * @param {Vector3} eye Where it is seen from, which says which side of a wall is meant.
 * @returns {Survey}
 */
export function survey(level, { point, normal }, eye) {
  const from = point.clone().addScaledVector(eye.clone().sub(point).normalize(), metres(CLEAR_METRES));
  const meet = (/** @type {Vector3} */ way) =>
    level.cast(from, way).filter(({ mesh }) => mesh.enabled !== false && mesh.role !== "navmesh");
  /** @param {Vector3} way */
  const meetsBack = (way) => {
    const hits = meet(way);
    const nearest = hits.filter(({ distance }) => distance < hits[0].distance + metres(CLEAR_METRES));
    return nearest.some((hit) => hit.normal.dot(way) > 0);
  };
  const [ceiling] = meet(UP);
  return {
    slope: (Math.acos(Math.min(Math.abs(normal.y), 1)) * 180) / Math.PI,
    headRoom: ceiling ? ceiling.point.y - point.y : Infinity,
    isInSolid: ceiling !== undefined && AROUND.filter(meetsBack).length > AROUND.length / 2,
    looksDown: normal.y < 0,
  };
}
