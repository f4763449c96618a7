// Makes three.js geometry from plain numbers, and frees it again.

import {
  BufferAttribute,
  BufferGeometry,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  Plane,
  Vector3,
} from "../../vendor/three.js";

/** @import { Object3D } from "three" */

/** Everything above it is cut away. Materials share it, so moving it costs nothing. */
export const cutPlane = new Plane(new Vector3(0, -1, 0), 0);
export const CUT = { clippingPlanes: [cutPlane] };

/** The options of a material that is as see-through as this. */
export const withOpacity = (/** @type {number} */ opacity) => ({
  opacity,
  transparent: opacity < 1,
  depthWrite: opacity === 1,
});

/** @param {ArrayLike<number>} coordinates Three for each corner. */
export function geometryOf(coordinates) {
  const numbers = coordinates instanceof Float32Array ? coordinates : new Float32Array(coordinates);
  return new BufferGeometry().setAttribute("position", new BufferAttribute(numbers, 3));
}

/** @type {<T>(ring: T[]) => T[]} The corners of the triangles that fill a convex ring. */
export const fan = (ring) => ring.slice(2).flatMap((corner, index) => [ring[0], ring[index + 1], corner]);

/**
 * @param {number[] | BufferGeometry} ends
 * @param {string} color
 * @param {number} opacity
 */
export function linesOf(ends, color, opacity) {
  const material = new LineBasicMaterial({ color, opacity, transparent: true, depthWrite: false, ...CUT });
  return new LineSegments(Array.isArray(ends) ? geometryOf(ends) : ends, material);
}

/**
 * Gives a group new children, and frees what the old ones held on the graphics card.
 * @param {Object3D} group
 * @param {Object3D[]} children
 */
export function refill(group, children) {
  group.traverse((old) => {
    if (!(old instanceof Mesh || old instanceof LineSegments)) return;
    old.geometry.dispose();
    // Its shader is kept until the new material has taken it up, and so is not compiled again.
    requestAnimationFrame(() => requestAnimationFrame(() => old.material.dispose()));
  });
  group.clear();
  for (const child of children) group.add(child);
}
