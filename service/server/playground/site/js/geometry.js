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
