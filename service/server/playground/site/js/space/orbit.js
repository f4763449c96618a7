// A camera that circles a point.

import { Box3, PerspectiveCamera, Raycaster, Vector2, Vector3 } from "../../vendor/three.js";
import { camera as plan } from "../camera.js";
import { boundsOf, middleOf, minus } from "../geometry.js";

/** @import { Point } from "navd-api" */

const FIELD_DEGREES = 32;
const YAWS = [0.3, 0.3 - Math.PI / 2];
const FIRST_PITCH = 0.7;
/** The view from the side is taken where it needs less than this share of the distance. */
const SIDE_GAIN = 0.97;
const RADIANS_A_PIXEL = 0.006;
const PITCHES = [-0.3, 1.55];
/** The limits of zoom, against the distance that fits the level. */
const [NEAREST, FARTHEST] = [0.001, 5];
const FIT_MARGIN = 0.86;

export class Orbit {
  camera = new PerspectiveCamera(FIELD_DEGREES);
  target = new Vector3();
  yaw = YAWS[0];
  pitch = FIRST_PITCH;
  distance = 1;
  fitDistance = 1;
  #extent = 1;

  /**
   * Looks at points from the front, or from the side where that shows them larger.
   * @param {Vector3[]} points
   * @param {number} extent That of the whole level.
   */
  fit(points, extent) {
    this.#extent = extent;
    const [front, side] = YAWS.map((yaw) => this.#frame(points, yaw));
    this.fitDistance = this.#frame(points, YAWS[side < SIDE_GAIN * front ? 1 : 0]);
  }

  /** Puts the camera where the angles, the distance and the canvas's size say. */
  aim() {
    const { camera, target, distance } = this;
    camera.position.setFromSphericalCoords(distance, Math.PI / 2 - this.pitch, this.yaw).add(target);
    camera.lookAt(target);
    Object.assign(camera, {
      aspect: plan.size[0] / plan.size[1],
      near: distance / 20,
      far: distance + 2 * Math.max(this.fitDistance, this.#extent),
    });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** @param {Point} pixels */
  turn([x, y]) {
    this.yaw -= x * RADIANS_A_PIXEL;
    this.pitch = Math.min(Math.max(this.pitch + y * RADIANS_A_PIXEL, PITCHES[0]), PITCHES[1]);
    this.aim();
  }

  /** @param {Point} pixels How far the level moves. */
  pan([x, y]) {
    const step = new Vector3(-x, y, 0).applyQuaternion(this.camera.quaternion);
    this.target.addScaledVector(step, 1 / this.scaleAt(this.target));
    this.aim();
  }

  /**
   * @param {number} factor
   * @param {Vector3} anchor What stays still.
   */
  zoom(factor, anchor) {
    const wanted = this.distance / factor;
    const distance = Math.min(Math.max(wanted, this.fitDistance * NEAREST), this.fitDistance * FARTHEST);
    this.target.lerp(anchor, 1 - distance / this.distance);
    this.distance = distance;
    this.aim();
  }

  /** @param {Vector3} point */
  toScreen(point) {
    if (this.#depthOf(point) <= 0) return [Number.NaN, Number.NaN];
    const { x, y } = point.clone().project(this.camera);
    return [((x + 1) / 2) * plan.size[0], ((1 - y) / 2) * plan.size[1]];
  }

  /** @param {Vector3} point */
  scaleAt(point) {
    return plan.size[1] / (2 * Math.tan((FIELD_DEGREES * Math.PI) / 360) * this.#depthOf(point));
  }

  /** @param {Point} pixel */
  rayThrough([x, y]) {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / plan.size[0] - 1, 1 - (2 * y) / plan.size[1]), this.camera);
    return caster.ray;
  }

  /**
   * Fills the canvas with some points, and gives the distance that this takes.
   * @param {Vector3[]} points
   * @param {number} yaw
   */
  #frame(points, yaw) {
    Object.assign(this, { yaw, pitch: FIRST_PITCH, distance: 3 * this.#extent });
    new Box3().setFromPoints(points).getCenter(this.target);
    this.aim();
    // Perspective makes each correction inexact, but a few of them settle.
    for (let round = 0; round < 8 && points.length > 0; round++) {
      const bounds = boundsOf(points.map((point) => this.toScreen(point)));
      const share = Math.max(...minus(bounds.max, bounds.min).map((side, axis) => side / plan.size[axis]));
      if (!(share > 0)) break;
      this.pan(minus(plan.middle(), middleOf(bounds)));
      this.distance *= (share / FIT_MARGIN) ** 0.7;
      this.aim();
    }
    return this.distance;
  }

  /** @param {Vector3} point */
  #depthOf(point) {
    return -point.clone().applyMatrix4(this.camera.matrixWorldInverse).z;
  }
}
