// Finds a navmesh's polygons by place, and what can be reached from one.

import { boundsOf, sidesOf } from "../geometry.js";

/** @import { Navmesh, Point } from "navd-api" */

export class Polygons {
  /** @type {Map<number, number[]>} The polygons whose boxes meet each cell of a grid. */
  #cells = new Map();

  /** @param {Navmesh} navmesh */
  constructor(navmesh) {
    this.navmesh = navmesh;
    this.rings = navmesh.polygons.map(({ vertices }) => vertices.map((vertex) => navmesh.vertices[vertex]));
    this.bounds = boundsOf(navmesh.vertices);
    this.across = Math.min(Math.ceil(Math.sqrt(this.rings.length)), 128);
    this.rings.forEach((ring, polygon) => {
      const { min, max } = boundsOf(ring);
      const [[left, low], [right, high]] = [this.#cellOf(min), this.#cellOf(max)];
      for (let column = left; column <= right; column++) {
        for (let row = low; row <= high; row++) {
          const key = column * this.across + row;
          if (!this.#cells.get(key)?.push(polygon)) this.#cells.set(key, [polygon]);
        }
      }
    });
  }

  /**
   * The polygon of a level that a point is deepest in, or least outside.
   * @param {Point} point
   * @param {number} level
   */
  at(point, level) {
    const [column, row] = this.#cellOf(point);
    let [best, bestDepth] = [-1, -Infinity];
    for (const polygon of this.#cells.get(column * this.across + row) ?? []) {
      if (this.navmesh.polygons[polygon].level !== level) continue;
      const depth = Math.min(...this.depths(polygon, point));
      if (depth > bestDepth) [best, bestDepth] = [polygon, depth];
      if (depth > 0) break;
    }
    return best < 0 ? undefined : best;
  }

  /**
   * How far inside each of a polygon's sides a point is.
   * @param {number} polygon
   * @param {Point} point
   */
  depths(polygon, [x, y]) {
    return sidesOf(this.rings[polygon]).map(
      ([[ax, ay], [bx, by]]) => ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / (Math.hypot(bx - ax, by - ay) || 1),
    );
  }

  /** @param {number} start */
  reachableFrom(start) {
    const links = Map.groupBy(this.navmesh.links, (link) => link.from_node);
    const reached = new Set([start]);
    for (const polygon of reached) {
      for (const next of this.navmesh.polygons[polygon].neighbors) if (next !== null) reached.add(next);
      for (const link of links.get(polygon) ?? []) reached.add(link.to_node);
    }
    return reached;
  }

  /** @param {Point} point */
  #cellOf(point) {
    const { min, max } = this.bounds;
    const shares = point.map((value, axis) => (value - min[axis]) / (max[axis] - min[axis] || 1));
    return shares.map((share) => Math.min(Math.max(Math.floor(share * this.across), 0), this.across - 1));
  }
}
