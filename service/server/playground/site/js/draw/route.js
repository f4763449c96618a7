// Paths, which may pass through several levels.

import { projection } from "../projection.js";
import { state } from "../state.js";
import { stroke } from "./pen.js";

/** @import { Point } from "navd-api" */
/** @import { Pen } from "../viewport.js" */

/**
 * Draws the stretches on this level in full, and the others faintly.
 * @param {Pen} pen
 * @param {{ points: Point[], levels: number[], heights?: number[] }} path
 * @param {string} color
 * @param {number} width
 * @param {number[]} [dashes]
 */
export function drawRoute(pen, { points, levels, heights }, color, width, dashes) {
  const pixels = points.map((point, index) => projection().toScreen(point, heights?.[index]));
  if (state.space) return stroke(pen, [pixels], color, width, dashes);
  let start = 0;
  for (let end = 1; end <= pixels.length; end++) {
    if (levels[end] === levels[start]) continue;
    const stretchColor = levels[start] === state.level ? color : `${color}40`;
    stroke(pen, [pixels.slice(start, end)], stretchColor, width, dashes);
    stroke(pen, [pixels.slice(end - 1, end + 1)], `${color}40`, width, [2, 4]);
    start = end;
  }
}
