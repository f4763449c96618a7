// The map's own shapes: floors, terrain, obstacles, joins, links and waypoints.

import { camera } from "../camera.js";
import { boundsOf, distance, middleOf, minus, plus, ring } from "../geometry.js";
import { isDoor, nameOf, pointsIn } from "../items.js";
import { onLevel, state } from "../state.js";
import { colors, fill, label, onScreen, stroke } from "./pen.js";
import { dashItem, joinsLevel, paintItem } from "./shapes.js";

/** @import { Join, Link, Point, Shape, Waypoint } from "navd-api" */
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

const active = (/** @type {Shape[]} */ shapes = []) =>
  shapes.filter((shape) => onLevel(shape) && shape.enabled !== false);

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
