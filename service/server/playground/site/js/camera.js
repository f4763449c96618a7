// Between the map's coordinates and the canvas's pixels.

import { middleOf, minus, plus } from "./geometry.js";
import { toDecimals } from "./numbers.js";

/** @import { MapDocument, Point, Rect } from "navd-api" */

const METRES_A_DEGREE = 111_320;
/** The limits of zoom, against the scale that fits the map. */
const FARTHEST = 0.2;
const NEAREST = 2000;
const FIT_MARGIN = 0.94;

export const camera = {
  /** The canvas, in CSS pixels. */
  size: [1, 1],
  /** The point of the map in its middle. */
  center: [0, 0],
  /** Pixels for a unit of length. */
  scale: 1,
  fitScale: 1,
  /** Units of length rightwards and downwards for a unit of each coordinate. */
  axes: [1, -1],

  /**
   * @param {MapDocument} source
   * @param {Rect} bounds
   */
  fit({ geo_origin, y_down }, bounds) {
    const [east, north] = geo_origin
      ? [METRES_A_DEGREE * Math.cos((geo_origin[1] * Math.PI) / 180), METRES_A_DEGREE]
      : [1, 1];
    const [width, height] = minus(bounds.max, bounds.min);
    const scale = FIT_MARGIN * Math.min(this.size[0] / (width * east), this.size[1] / (height * north));
    const drawable = scale > 0 && scale < Infinity;
    this.axes = [east, y_down ? north : -north];
    this.center = drawable ? middleOf(bounds) : [0, 0];
    this.scale = this.fitScale = drawable ? scale : 1;
  },

  /** @param {Point} point */
  toScreen([x, y]) {
    return [
      (x - this.center[0]) * this.axes[0] * this.scale + this.size[0] / 2,
      (y - this.center[1]) * this.axes[1] * this.scale + this.size[1] / 2,
    ];
  },

  /** @param {Point} pixel */
  toMap([x, y]) {
    return [
      (x - this.size[0] / 2) / (this.axes[0] * this.scale) + this.center[0],
      (y - this.size[1] / 2) / (this.axes[1] * this.scale) + this.center[1],
    ];
  },

  /**
   * The point under a pixel, with no more digits than a pixel can tell.
   * @param {Point} pixel
   */
  pick(pixel) {
    return this.tidy(this.toMap(pixel));
  },

  /** @param {Point} point */
  tidy(point) {
    const decimals = Math.ceil(Math.log10(this.scale * this.axes[0]));
    return point.map((value) => toDecimals(value, Math.min(Math.max(decimals, 0), 20)));
  },

  /**
   * Turns a direction on the map into one on the screen, or back.
   * @param {Point} direction
   */
  turn([x, y]) {
    return [x, y * Math.sign(this.axes[1])];
  },

  /**
   * The point so far from another. On a geographic map, lengths and coordinates have different units.
   * @param {Point} point
   * @param {Point} offset
   */
  step(point, offset) {
    return point.map((value, axis) => value + offset[axis] / Math.abs(this.axes[axis]));
  },

  /**
   * The offset from one point to another, in units of length.
   * @param {Point} from
   * @param {Point} to
   */
  offset(from, to) {
    return minus(to, from).map((value, axis) => value * Math.abs(this.axes[axis]));
  },

  /** @param {Point} pixels How far the map moves. */
  pan(pixels) {
    this.center = this.toMap(minus(this.middle(), pixels));
  },

  /**
   * @param {number} factor
   * @param {Point} pixel What stays still.
   */
  zoom(factor, pixel) {
    const anchor = this.toMap(pixel);
    this.scale = Math.min(Math.max(this.scale * factor, this.fitScale * FARTHEST), this.fitScale * NEAREST);
    this.center = plus(this.center, minus(anchor, this.toMap(pixel)));
  },

  middle() {
    return [this.size[0] / 2, this.size[1] / 2];
  },

  /**
   * False where all these pixels lie beyond one edge of the canvas.
   * @param {Point[]} pixels
   */
  mayShow(pixels, margin = 0) {
    let sides = 0b1111;
    for (const [x, y] of pixels) {
      const [right, below] = [x > this.size[0] + margin, y > this.size[1] + margin];
      sides &= +(x < -margin) | (+right << 1) | (+(y < -margin) << 2) | (+below << 3);
    }
    return sides === 0;
  },
};
