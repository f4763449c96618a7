// Between the map and the 3D scene, which has y up and its origin at the level, so that 32 bits are enough anywhere.

import { Vector3 } from "../../vendor/three.js";

/** @import { MapDocument, Point } from "navd-api" */

export class Axes {
  /**
   * @param {MapDocument} source
   * @param {number[]} origin A point in the axes of the meshes.
   */
  constructor({ bake }, origin) {
    this.isZUp = bake?.up === "z";
    this.origin = origin;
  }

  /** @param {number[]} vertex A point in the axes of the meshes. */
  fromMesh(vertex) {
    const [x, y, z] = [vertex[0] - this.origin[0], vertex[1] - this.origin[1], vertex[2] - this.origin[2]];
    return this.isZUp ? [x, z, -y] : [x, y, z];
  }

  /**
   * @param {Point} point
   * @param {number | null} [height]
   */
  fromMap([x, y], height) {
    return this.fromMesh(this.isZUp ? [x, y, height ?? 0] : [x, height ?? 0, y]);
  }

  /** @type {(point: Point, height?: number | null) => Vector3} */
  vector = (point, height) => new Vector3().fromArray(this.fromMap(point, height));

  /** @param {{ x: number, y: number, z: number }} point */
  toMap({ x, y, z }) {
    const [east, second, third] = this.origin;
    return this.isZUp
      ? { position: [x + east, second - z], height: y + third }
      : { position: [x + east, z + third], height: y + second };
  }

  /** @param {Point} direction A way on the map, or one along the scene's x and z. Gives the other. */
  turn([x, y]) {
    return [x, this.isZUp ? -y : y];
  }
}
