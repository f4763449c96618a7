// Arithmetic on [x, y].

/** @import { Point, Rect } from "navd-api" */

/** @type {(a: Point, b: Point, times?: number) => Point} */
export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times];

/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => plus(a, b, -1);

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(vector: Point, length: number) => Point} The zero vector stays zero. */
export const withLength = (vector, length) => plus([0, 0], vector, length / (Math.hypot(...vector) || 1));

/** @type {(points: Point[]) => Rect} */
export function boundsOf(points) {
  const min = [Infinity, Infinity];
  const max = [-Infinity, -Infinity];
  for (const point of points) {
    for (const axis of [0, 1]) {
      min[axis] = Math.min(min[axis], point[axis]);
      max[axis] = Math.max(max[axis], point[axis]);
    }
  }
  return { min, max };
}

/** @type {(bounds: Rect) => Point} */
export const middleOf = ({ min, max }) => plus(min, minus(max, min), 0.5);

/** @type {(point: Point, start: Point, end: Point) => Point} */
export function nearestOnSegment(point, start, end) {
  const [along, offset] = [minus(end, start), minus(point, start)];
  const share = (along[0] * offset[0] + along[1] * offset[1]) / (along[0] ** 2 + along[1] ** 2 || 1);
  return share >= 1 ? end : plus(start, along, Math.max(share, 0));
}

/** @type {(rect: Rect) => Point[]} */
export const cornersOf = ({ min, max }) => [min, [max[0], min[1]], max, [min[0], max[1]]];

/** @type {<T>(ring: T[]) => [T, T][]} Each corner with the next. */
export const sidesOf = (ring) => ring.map((corner, index) => [corner, ring[(index + 1) % ring.length]]);

/**
 * The item with the least score. One that scores infinity is never chosen.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} score
 */
export function least(items, score) {
  let best;
  let bestScore = Infinity;
  for (const item of items) {
    const itemScore = score(item);
    if (itemScore < bestScore) [best, bestScore] = [item, itemScore];
  }
  return best;
}

/**
 * The corners of a regular polygon, the first of them repeated at the end.
 * @param {Point} center
 * @param {number} radius
 * @param {number} sides
 */
export function ring([x, y], radius, sides = 48) {
  return Array.from({ length: sides + 1 }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / sides;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}
