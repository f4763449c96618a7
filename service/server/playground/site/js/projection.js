// How the map meets the screen: in plan, or in space. Tools and marks that work in both go through this.

import { camera } from "./camera.js";
import { onLevel, state } from "./state.js";

/** @import { Point } from "navd-api" */
/** @import { Place } from "./state.js" */

/**
 * @typedef {object} Projection
 * @property {(point: Point, height?: number | null) => Point} toScreen Not a number for what is behind the eye.
 * @property {(point: Point, height?: number | null) => number} scaleAt Pixels for a unit of length there.
 * @property {(pixel: Point) => Place | undefined} placeAt
 * @property {(direction: Point) => Point} heading The way on the map for a way on the screen.
 * @property {(thing: { level?: number | null, height?: number | null }) => boolean} shows
 * @property {(pixels: Point) => void} pan
 * @property {(factor: number, pixel: Point) => void} zoom
 */

/** @type {Projection} */
const plan = {
  toScreen: (point) => camera.toScreen(point),
  scaleAt: () => camera.scale,
  placeAt: (pixel) => ({ position: camera.pick(pixel), level: state.level }),
  heading: (direction) => camera.turn(direction),
  shows: onLevel,
  pan: (pixels) => camera.pan(pixels),
  zoom: (factor, pixel) => camera.zoom(factor, pixel),
};

/** @returns {Projection} */
export const projection = () => state.space ?? plan;

/** @param {Place} place */
export const pixelAt = ({ position, height }) => projection().toScreen(position, height);

/**
 * The fields that name a place's floor in a request, such as `from_level` for the prefix `from_`. A height is better
 * where there is one, as an edit may number the levels anew.
 * @param {Place} place
 */
export function floorFields({ level, height }, prefix = "") {
  if (typeof height === "number") return { [`${prefix}height`]: height };
  return level ? { [`${prefix}level`]: level } : {};
}
