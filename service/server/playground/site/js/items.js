// The things in a map document: where they are, and how they move.

import { boundsOf, middleOf, plus } from "./geometry.js";

/** @import { Join, MapDocument, Point, Shape, Waypoint } from "navd-api" */

/**
 * Something that can be edited, and its place in the document.
 * @typedef {{ list: "obstacles" | "areas" | "triggers", index: number, item: Shape }
 *   | { list: "joins", index: number, item: Join }
 *   | { list: "waypoints", index: number, item: Waypoint }} Entry
 */

/** Fields whose lists of numbers are not points in plan. */
const NOT_PLACES = new Set(["properties", "span", "heights", "vertices", "triangles", "transform"]);
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

/** @type {(value: unknown) => value is Point} */
export const isPoint = (value) => Array.isArray(value) && value.length >= 2 && value.every(Number.isFinite);

/**
 * Every point inside any part of a document.
 * @param {unknown} value
 * @returns {Point[]}
 */
export function pointsIn(value) {
  if (isPoint(value)) return [value];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) => (NOT_PLACES.has(name) ? [] : pointsIn(inner)));
}

/** The middle of the box round a thing's points. */
export const middleOfItem = (/** @type {unknown} */ item) => middleOf(boundsOf(pointsIn(item)));

/** @param {{ source: MapDocument, floors: Shape[] }} map */
export function floorBounds({ source, floors }) {
  // On a geographic map a radius is in metres, and a degree is far longer.
  const unit = source.geo_origin ? 1e-5 : 1;
  const extremes = (/** @type {Shape} */ { circle, ...shape }) =>
    circle ? [-unit, unit].map((side) => plus(circle.center, [side, side], circle.radius)) : pointsIn(shape);
  return boundsOf(floors.flatMap(extremes));
}

/**
 * A copy of a shape or a waypoint, moved.
 * @template T
 * @param {T} item
 * @param {(point: Point) => Point} move
 * @returns {T}
 */
export function moved(item, move) {
  /** @type {(value: unknown) => unknown} */
  const copy = (value) => {
    if (isPoint(value)) return move(value);
    if (Array.isArray(value)) return value.map(copy);
    if (typeof value !== "object" || value === null) return value;
    const fields = Object.entries(value).map(([name, inner]) => [name, NOT_PLACES.has(name) ? inner : copy(inner)]);
    return Object.fromEntries(fields);
  };
  return /** @type {T} */ (copy(item));
}

/**
 * Where on the map a JSON Pointer leads: the middle of the smallest part on its way that has any points.
 * @param {MapDocument} source
 * @param {string} pointer
 * @returns {{ position: Point, level: number } | undefined}
 */
export function placeOf(source, pointer) {
  /** @type {ReturnType<typeof JSON.parse>[]} */
  const trail = [source];
  for (const name of pointer.split("/").slice(1)) trail.push(trail.at(-1)?.[name]);
  // The first two steps are the whole document and a whole list.
  const parts = trail.slice(2, pointer.startsWith("/meshes") ? 3 : undefined);
  const points = parts.map(pointsIn).findLast((found) => found.length > 0);
  return points && { position: middleOf(boundsOf(points)), level: parts[0].level ?? parts[0].from_level ?? 0 };
}

/**
 * Everything that can be edited, the topmost first.
 * @param {MapDocument} source
 * @returns {Entry[]}
 */
export function entries({ triggers = [], areas = [], obstacles = [], joins = [], waypoints = [] }) {
  return [
    ...triggers.map((item, index) => /** @type {Entry} */ ({ list: "triggers", index, item })),
    ...areas.map((item, index) => /** @type {Entry} */ ({ list: "areas", index, item })),
    ...obstacles.map((item, index) => /** @type {Entry} */ ({ list: "obstacles", index, item })),
    ...joins.map((item, index) => /** @type {Entry} */ ({ list: "joins", index, item })),
    ...waypoints.map((item, index) => /** @type {Entry} */ ({ list: "waypoints", index, item })),
  ].reverse();
}

/**
 * What to call a thing. An editor's UUID tells nobody anything, so its last tag, which is its class, stands in.
 * @param {{ id?: string | null, tags?: string[] }} item
 */
export const nameOf = ({ id, tags }) => (id && !UUID.test(id) ? id : tags?.at(-1));

/**
 * Any obstacle with an id can be switched; those that are meant to be look the part.
 * @param {{ id?: string | null, enabled?: boolean, health?: number | null }} thing
 */
export const isDoor = ({ id, enabled, health }) => !health && (enabled === false || /door|gate/i.test(id ?? ""));
