// The navmesh, laid over the level. Its polygons have heights only at their corners, so the faces come from its OBJ
// model, which follows the ground.

import { BufferAttribute, Color, DoubleSide, Mesh, MeshBasicMaterial } from "../../vendor/three.js";
import { terrainColor } from "../draw/map.js";
import { colors } from "../draw/pen.js";
import { plus, sidesOf } from "../geometry.js";
import { metres } from "../state.js";
import { Polygons } from "./polygons.js";
import { CUT, fan, geometryOf, linesOf } from "./solids.js";

/** @import { Navmesh, Point } from "navd-api" */
/** @import { Axes } from "./axes.js" */

/** The model keeps within a centimetre of the ground. */
const LIFT_METRES = 0.03;
/** Floors are lighter the higher they are, over at least this range. */
const SHADED_METRES = 5;
const ON_SIDE_METRES = 0.001;

export class DrapedNavmesh {
  /** @type {number[]} The polygon of each corner of each triangle. */
  #owners = [];
  /** @type {number[]} */
  #heights = [];

  /**
   * @param {Navmesh} navmesh
   * @param {string} model
   * @param {Axes} axes
   */
  constructor(navmesh, model, axes) {
    this.polygons = new Polygons(navmesh);
    /** @type {Record<string, number[]>} */
    const { faces, walls, portals } = { faces: [], walls: [], portals: [] };
    for (const { level, corners } of facesOf(model, axes.isZUp)) {
      const middle = corners.reduce((sum, { point }) => plus(sum, point, 1 / corners.length), [0, 0]);
      const polygon = this.polygons.at(middle, level);
      if (polygon === undefined) continue;
      const placed = corners.map(({ point, height }) => ({
        at: axes.fromMap(point, height + metres(LIFT_METRES)),
        onSides: this.polygons.depths(polygon, point).map((depth) => Math.abs(depth) < metres(ON_SIDE_METRES)),
      }));
      for (const { at } of fan(placed)) {
        faces.push(...at);
        this.#owners.push(polygon);
        this.#heights.push(at[1]);
      }
      for (const [start, end] of sidesOf(placed)) {
        const across = navmesh.polygons[polygon].neighbors.filter(
          (_, side) => start.onSides[side] && end.onSides[side],
        );
        if (across.length > 0) (across.every((other) => other === null) ? walls : portals).push(...start.at, ...end.at);
      }
    }
    this.tints = new BufferAttribute(new Float32Array(faces.length), 3);
    const look = { vertexColors: true, side: DoubleSide, forceSinglePass: true, transparent: true, opacity: 0.88 };
    const material = new MeshBasicMaterial({ ...look, depthWrite: false, ...CUT });
    const surface = new Mesh(geometryOf(faces).setAttribute("color", this.tints), material);
    surface.renderOrder = -1;
    this.objects = [surface, linesOf(portals, colors.graph, 0.14), linesOf(walls, colors.graph, 0.85)];
  }

  /**
   * Colours the floor by its terrain, and sets apart what cannot be reached from a point.
   * @param {Point} [start]
   * @param {number} [level]
   */
  tint(start, level = 0) {
    const first = start && this.polygons.at(start, level);
    const reached = first === undefined ? undefined : this.polygons.reachableFrom(first);
    const tints = this.polygons.navmesh.polygons.map(({ area_type }, polygon) => {
      if (reached && !reached.has(polygon)) return new Color(colors.cutOff);
      return new Color(area_type ? terrainColor(area_type) : colors.reachable);
    });
    const [low, high] = this.#heights.reduce(
      ([a, b], height) => [Math.min(a, height), Math.max(b, height)],
      [Infinity, -Infinity],
    );
    const shade = new Color();
    this.#owners.forEach((polygon, corner) => {
      const share = (this.#heights[corner] - low) / Math.max(high - low, metres(SHADED_METRES));
      shade
        .copy(tints[polygon])
        .multiplyScalar(0.55 + 1.3 * share)
        .toArray(this.tints.array, 3 * corner);
    });
    this.tints.needsUpdate = true;
  }
}

/**
 * @param {string} model
 * @param {boolean} isZUp
 */
function* facesOf(model, isZUp) {
  /** @type {{ point: Point, height: number }[]} */
  const vertices = [];
  let level = 0;
  for (const line of model.split("\n")) {
    const [keyword, ...words] = line.split(" ");
    if (keyword === "g") level = Number(words[0].replace("level_", ""));
    if (keyword === "f") yield { level, corners: words.map((number) => vertices[Number(number) - 1]) };
    if (keyword !== "v") continue;
    const [x, y, z] = words.map(Number);
    vertices.push(isZUp ? { point: [x, y], height: z } : { point: [x, z], height: y });
  }
}
