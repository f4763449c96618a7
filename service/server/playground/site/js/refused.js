// A map document that navd refused may be malformed anywhere, and is drawn all the same.

import { isPoint } from "./items.js";

/** @import { MapDocument } from "navd-api" */

/**
 * What can be drawn of a document that navd refused. A shape that cannot keeps its place in its list, empty.
 * @param {ReturnType<typeof JSON.parse>} document
 * @returns {MapDocument}
 */
export function drawablePart(document) {
  const isRing = (/** @type {unknown} */ ring) => Array.isArray(ring) && ring.every(isPoint);
  const shapes = (/** @type {unknown} */ list) =>
    (Array.isArray(list) ? list : []).map((shape) => ({
      level: Number.isInteger(shape?.level) ? shape.level : 0,
      polygon: Array.isArray(shape?.polygon) ? shape.polygon.filter(isPoint) : undefined,
      holes: Array.isArray(shape?.holes) ? shape.holes.filter(isRing) : undefined,
      rect: isRing([shape?.rect?.min, shape?.rect?.max]) ? shape.rect : undefined,
      circle: isPoint(shape?.circle?.center)
        ? { ...shape.circle, radius: Number(shape.circle.radius) || 0 }
        : undefined,
      line: isRing(shape?.line?.points) ? shape.line : undefined,
    }));
  return {
    walkable: shapes(document.walkable),
    obstacles: shapes(document.obstacles),
    areas: shapes(document.areas),
    y_down: document.y_down === true,
  };
}
