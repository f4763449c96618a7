// The map's own shapes: floors, terrain, obstacles, joins, links and waypoints.

import { camera } from "../camera.js";
import { boundsOf, cornersOf, distance, middleOf, minus, plus } from "../geometry.js";
import { isDoor, nameOf, pointsIn } from "../items.js";
import { onLevel, state } from "../state.js";
import { colors, fill, label, onScreen, ring, stroke, trace } from "./pen.js";

/** @import { Join, Link, Point, Shape, Waypoint } from "navd-api" */
/** @import { Entry } from "../items.js" */
/** @import { Layer, Pen } from "../viewport.js" */

/** @type {[RegExp, string][]} */
const TERRAIN_COLORS = [
  [/water|river|lake/i, "#1c4470"],
  [/mud|swamp|sand/i, "#4a3a28"],
  [/road|path|street/i, "#2b3645"],
  [/grass|forest/i, "#23452f"],
];
const OTHER_TERRAIN = ["#43345c", "#52303f", "#454526", "#21484a"];
/** The square pixels of canvas for each name, below which names would hide the map. */
const ROOM_FOR_A_NAME = 12_000;
const LETTER_PIXELS = [7, 14];
const WAYPOINT_PIXELS = 5;
const PICK_PIXELS = 5;

const probe = /** @type {Pen} */ (document.createElement("canvas").getContext("2d"));

const joinsLevel = (/** @type {Join} */ { from_level = 0, to_level = 0 }) =>
  [from_level, to_level].includes(state.level);

const active = (/** @type {Shape[]} */ shapes = []) =>
  shapes.filter((shape) => onLevel(shape) && shape.enabled !== false);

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

/** @type {Layer} */
export function drawFloor(pen) {
  for (const shape of active(state.floors)) paintItem(pen, shape, colors.floor);
  pen.globalCompositeOperation = "source-atop";
  for (const area of active(state.source.areas)) paintItem(pen, area, terrainColor(area.type ?? ""));
}

/** @type {Layer} */
export function drawFixtures(pen) {
  const { obstacles = [], joins = [], links = [], waypoints = [] } = state.source;
  for (const shape of obstacles.filter((obstacle) => onLevel(obstacle) && !obstacle.health)) {
    const solid = shape.blocks_sight === false ? colors.fence : colors.obstacle;
    if (shape.enabled === false) dashItem(pen, shape, colors.door);
    else paintItem(pen, shape, isDoor(shape) ? colors.door : solid);
    if (shape.blocks_sight === false && shape.enabled !== false) dashItem(pen, shape, colors.obstacle);
  }
  for (const join of joins.filter(joinsLevel)) drawJoin(pen, join);
  for (const link of links.filter(({ enabled }) => enabled !== false)) drawLink(pen, link);
  for (const waypoint of waypoints.filter(onLevel)) {
    (waypoint.enabled === false ? dashItem : paintItem)(pen, waypoint, colors.graph);
  }
}

/** @type {Layer} */
export function drawNames(pen) {
  const { obstacles = [], areas, waypoints = [], costs = {} } = state.source;
  const boundsOnScreen = (/** @type {Shape | Waypoint} */ item) => boundsOf(onScreen(pointsIn(item)));
  const above = (/** @type {Shape | Waypoint} */ item) => {
    const bounds = boundsOnScreen(item);
    return [middleOf(bounds)[0], bounds.min[1] - 13];
  };
  const doors = obstacles.filter((shape) => shape.id && onLevel(shape) && isDoor(shape));
  const patches = active(areas).filter((area) => area.type && !area.line);
  const names = [
    ...doors.map((door) => ({ at: above(door), text: nameOf(door), color: colors.door })),
    ...patches.map((area) => ({
      at: area.circle
        ? plus(above(area), [0, -0.5 * area.circle.radius * camera.scale])
        : middleOf(boundsOnScreen(area)),
      text: `${area.type} ×${Object.hasOwn(costs, area.type ?? "") ? costs[area.type ?? ""] : 1}`,
      color: colors.dim,
    })),
    ...waypoints
      .filter(onLevel)
      .map((waypoint) => ({ at: above(waypoint), text: nameOf(waypoint), color: colors.graph })),
  ].filter(({ at }) => camera.mayShow([at]));
  if (names.length * ROOM_FOR_A_NAME > camera.size[0] * camera.size[1]) return;

  /** @type {{ at: Point, width: number }[]} */
  const taken = [];
  for (const { at, text, color } of names) {
    const width = (text ?? "").length * LETTER_PIXELS[0];
    const crowded = taken.some((other) => {
      const [x, y] = minus(other.at, at).map(Math.abs);
      return x < (width + other.width) / 2 && y < LETTER_PIXELS[1];
    });
    if (!text || crowded) continue;
    label(pen, at, text, color);
    taken.push({ at, width });
  }
}

/**
 * @param {Pen} pen
 * @param {Join} join
 */
function drawJoin(pen, { points, from_level = 0, to_level = 0, enabled }) {
  const pixels = onScreen(points);
  stroke(pen, [pixels], enabled === false ? colors.obstacle : colors.link, 2, [6, 3]);
  label(pen, middleOf(boundsOf(pixels)), `level ${from_level === state.level ? to_level : from_level}`, colors.link);
}

/**
 * @param {Pen} pen
 * @param {Link} link
 */
function drawLink(pen, { from, to, from_level = 0, to_level = 0, one_way, type }) {
  const [start, end] = onScreen([from, to]);
  if (from_level === state.level && to_level === state.level) {
    stroke(pen, [[start, end]], colors.link, 1.5, [2, 4]);
    if (distance(start, end) > 40) label(pen, middleOf({ min: start, max: end }), type ?? "link", colors.link);
  } else if (from_level === state.level) {
    label(pen, plus(start, [0, 14]), `to level ${to_level}`, colors.link);
  } else if (to_level === state.level) {
    label(pen, plus(end, [0, 14]), `${one_way ? "from" : "to"} level ${from_level}`, colors.link);
  }
  // A way in is solid, and a way that only leads out is hollow.
  if (from_level === state.level) fill(pen, [ring(start, 4)], colors.link);
  if (to_level === state.level && one_way) stroke(pen, [ring(end, 4)], colors.link, 1.5);
  if (to_level === state.level && !one_way) fill(pen, [ring(end, 4)], colors.link);
}

/** @param {string} type */
export function terrainColor(type) {
  const hash = [...type].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return TERRAIN_COLORS.find(([names]) => names.test(type))?.[1] ?? OTHER_TERRAIN[hash % OTHER_TERRAIN.length];
}
