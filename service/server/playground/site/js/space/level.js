// A level's triangles: drawn in plain grey, and met by rays.

import {
  DoubleSide,
  EdgesGeometry,
  FrontSide,
  Group,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  Raycaster,
  Vector3,
} from "../../vendor/three.js";
import { colors } from "../draw/pen.js";
import { isDoor } from "../items.js";
import { Axes } from "./axes.js";
import { CUT, geometryOf, linesOf, withOpacity } from "./solids.js";

/** @import { MapDocument, TriangleMesh } from "navd-api" */

/** @typedef {{ point: Vector3, normal: Vector3, distance: number, mesh: TriangleMesh }} Hit The normal is its front's. */

/** Finding the creases of a larger level would hold up the page. */
const MOST_OUTLINED_TRIANGLES = 100_000;
const CREASE_DEGREES = 35;
const BOTH_SIDES = new MeshLambertMaterial({ side: DoubleSide });

export class Level {
  group = new Group();
  /** @type {{ object: Mesh, target: Mesh, meshes: TriangleMesh[] }[]} Rays meet the `target`, which is never drawn. */
  #parts = [];

  /** @param {MapDocument} source */
  constructor(source) {
    const meshes = source.meshes ?? [];
    const first = meshes.find(({ vertices }) => vertices.length > 0);
    const origin = new Vector3().fromArray(first?.vertices[0] ?? [0, 0, 0]).applyMatrix4(transformOf(first));
    this.axes = new Axes(source, origin.toArray());
    const enabled = meshes.filter((mesh) => mesh.enabled !== false);
    const plain = enabled.filter((mesh) => !isDoor(mesh));
    this.#add(plain, colors.level, 1);
    this.#add(enabled.filter(isDoor), colors.door, 1);
    this.#add(
      meshes.filter((mesh) => mesh.enabled === false),
      colors.door,
      0.3,
    );
    const boxes = this.#parts.flatMap(({ object }) => object.geometry.boundingBox ?? []);
    this.box = boxes.reduce((all, box) => all.clone().union(box));
    if (this.box.isEmpty()) this.box.set(new Vector3(), new Vector3(1, 1, 1));
  }

  /** Its outermost corners, in the directions of a cube's faces, edges and corners. */
  extremes() {
    const steps = [-1, 0, 1];
    const ways = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => [x, y, z])));
    const lists = this.#parts.map(({ object }) => object.geometry.getAttribute("position").array);
    return lists
      .filter(({ length }) => length > 0)
      .flatMap((list) =>
        ways.map(([x, y, z]) => {
          let [best, reach] = [0, -Infinity];
          for (let at = 0; at < list.length; at += 3) {
            const along = x * list[at] + y * list[at + 1] + z * list[at + 2];
            if (along <= reach) continue;
            best = at;
            reach = along;
          }
          return new Vector3().fromArray(list, best);
        }),
      );
  }

  /**
   * Without the backs of faces, a room that is built to be seen from inside lies open from every side.
   * @param {boolean} shown
   */
  showBacks(shown) {
    for (const { object } of this.#parts)
      Object.assign(object.material, { side: shown ? DoubleSide : FrontSide, needsUpdate: true });
    for (const child of this.group.children) child.visible = shown || child instanceof Mesh;
  }

  /**
   * What a ray meets, nearest first. Disabled meshes count too.
   * @param {Vector3} from
   * @param {Vector3} direction
   * @returns {Hit[]}
   */
  cast(from, direction) {
    const ray = new Raycaster(from, direction);
    const hits = this.#parts.flatMap(({ target, meshes }) =>
      ray.intersectObject(target, false).map(({ point, face, faceIndex, distance }) => {
        let passed = 0;
        const mesh = meshes.find(({ triangles }) => {
          passed += triangles.length;
          return passed > (faceIndex ?? 0);
        });
        return { point, normal: face?.normal ?? new Vector3(), distance, mesh: mesh ?? meshes[0] };
      }),
    );
    return hits.sort((a, b) => a.distance - b.distance);
  }

  /**
   * Draws meshes as one, as a level may have thousands.
   * @param {TriangleMesh[]} meshes
   * @param {string} color
   * @param {number} opacity
   */
  #add(meshes, color, opacity) {
    const count = meshes.reduce((sum, { triangles }) => sum + triangles.length, 0);
    const coordinates = new Float32Array(9 * count);
    let next = 0;
    for (const mesh of meshes) {
      const [transform, point] = [transformOf(mesh), new Vector3()];
      const placed = mesh.vertices.map((at) =>
        this.axes.fromMesh(point.fromArray(at).applyMatrix4(transform).toArray()),
      );
      const order = transform.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
      for (const triangle of mesh.triangles) {
        for (const corner of order) coordinates.set(placed[triangle[corner]], 3 * next++);
      }
    }
    const geometry = geometryOf(coordinates);
    geometry.computeVertexNormals();
    geometry.computeBoundingBox();
    // It is pushed back a little, so that what lies on it shows.
    const behind = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 2 };
    const object = new Mesh(
      geometry,
      new MeshLambertMaterial({ color, side: DoubleSide, ...withOpacity(opacity), ...behind, ...CUT }),
    );
    this.#parts.push({ object, target: new Mesh(geometry, BOTH_SIDES), meshes });
    if (count === 0) return;
    this.group.add(object);
    if (count > MOST_OUTLINED_TRIANGLES) return;
    this.group.add(linesOf(new EdgesGeometry(geometry, CREASE_DEGREES), opacity < 1 ? color : colors.void, 0.35));
  }
}

/** @param {TriangleMesh | undefined} mesh */
const transformOf = (mesh) => (mesh?.transform ? new Matrix4().fromArray(mesh.transform) : new Matrix4());
