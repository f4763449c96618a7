// The outline of one shape, join or waypoint: painted, dashed, or hit by a pointer.

import { camera } from "../camera.js";
import { cornersOf, ring } from "../geometry.js";
import { onLevel, state } from "../state.js";
import { onScreen, trace } from "./pen.js";

/** @import { Join, Point, Shape } from "navd-api" */
/** @import { Entry } from "../items.js" */
/** @import { Pen } from "../viewport.js" */

const WAYPOINT_PIXELS = 5;
const PICK_PIXELS = 5;

const probe = /** @type {Pen} */ (document.createElement("canvas").getContext("2d"));

export const joinsLevel = (/** @type {Join} */ { from_level = 0, to_level = 0 }) =>
  [from_level, to_level].includes(state.level);

/**
 * A thing's outline in pixels, and the width to stroke it with where it is a line.
 * @param {Entry["item"]} item
 * @returns {{ path: Path2D, width: number }}
 */
function outline(item) {
  const path = new Path2D();
  const close = (/** @type {Point[]} */ pixels) => {
    if (!camera.mayShow(pixels)) return;
    trace(path, pixels);
    path.closePath();
  };
  if ("position" in item) {
    close(ring(camera.toScreen(item.position), WAYPOINT_PIXELS, 4));
    return { path, width: 0 };
  }
  if ("points" in item) return outline({ line: { points: item.points } });
  const { polygon, holes = [], rect, circle, line } = item;
  if (polygon) for (const points of [polygon, ...holes]) close(onScreen(points));
  if (rect) close(onScreen(cornersOf(rect)));
  if (circle) close(ring(camera.toScreen(circle.center), circle.radius * camera.scale));
  if (line) trace(path, onScreen(line.points));
  return { path, width: line ? Math.max((line.width ?? 0) * camera.scale, 2) : 0 };
}

/** A ring that crosses itself is filled by the non-zero rule, but holes may wind either way. */
const fillRule = (/** @type {Shape} */ shape) => (shape.holes?.length ? "evenodd" : "nonzero");

/**
 * @param {Pen} pen
 * @param {Entry["item"]} item
 * @param {string} color
 */
export function paintItem(pen, item, color) {
  const { path, width } = outline(item);
  Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth: width });
  if (width > 0) pen.stroke(path);
  else pen.fill(path, fillRule(item));
}

/**
 * @param {Pen} pen
 * @param {Entry["item"]} item
 * @param {string} color
 */
export function dashItem(pen, item, color) {
  Object.assign(pen, { strokeStyle: color, lineWidth: 1.5 });
  pen.setLineDash([4, 3]);
  pen.stroke(outline(item).path);
  pen.setLineDash([]);
}

/**
 * Whether a pixel is on a thing, or nearly.
 * @param {Entry["item"]} item
 * @param {Point} pixel
 */
export function touches(item, [x, y]) {
  if (!("points" in item ? joinsLevel(item) : onLevel(item))) return false;
  const { path, width } = outline(item);
  probe.lineWidth = width + 2 * PICK_PIXELS;
  return probe.isPointInStroke(path, x, y) || (width === 0 && probe.isPointInPath(path, x, y, fillRule(item)));
}
