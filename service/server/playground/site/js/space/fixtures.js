// The obstacles and triggers that are drawn in plan, stood on their floors.

import { DoubleSide, Mesh, MeshLambertMaterial, ShapeUtils, Vector2 } from "../../vendor/three.js";
import { soundness } from "../draw/damage.js";
import { colors } from "../draw/pen.js";
import { cornersOf, minus, plus, ring, sidesOf, withLength } from "../geometry.js";
import { isDoor } from "../items.js";
import { body, metres, state } from "../state.js";
import { CUT, fan, geometryOf, withOpacity } from "./solids.js";

/** @import { Point, Shape } from "navd-api" */
/** @import { Axes } from "./axes.js" */

const THINNEST_METRES = 0.05;
const TRIGGER_METRES = 0.3;

/**
 * Each has its obstacle, if it is one, as `userData.obstacle`.
 * @param {Axes} axes
 * @param {(shape: Shape) => number} footOf
 */
export function fixtureObjects(axes, footOf) {
  /** @type {(shape: Shape, tall: number, color: string, opacity: number) => Mesh} */
  const prism = (shape, tall, color, opacity) => {
    const [low, high] = [footOf(shape), footOf(shape) + tall];
    const corners = outlinesOf(shape).flatMap((rings) => {
      const [outer, ...holes] = rings.map((each) => each.map(([x, y]) => new Vector2(x, y)));
      const triangles = ShapeUtils.triangulateShape(outer, holes);
      const points = [outer, ...holes].flat();
      const top = triangles.flat().map((corner) => axes.fromMap(points[corner].toArray(), high));
      const walls = rings
        .flatMap(sidesOf)
        .flatMap(([a, b]) =>
          fan([axes.fromMap(a, low), axes.fromMap(b, low), axes.fromMap(b, high), axes.fromMap(a, high)]),
        );
      return [...top, ...walls].flat();
    });
    const geometry = geometryOf(corners);
    geometry.computeVertexNormals();
    return new Mesh(geometry, new MeshLambertMaterial({ color, side: DoubleSide, ...withOpacity(opacity), ...CUT }));
  };
  const { obstacles = [], triggers = [] } = state.source;
  const standing = obstacles.map((obstacle) => {
    const color = obstacle.health ? colors.boards : isDoor(obstacle) ? colors.door : colors.obstacle;
    const tall = obstacle.blocks_sight === false ? body().agent_height / 2 : body().agent_height;
    return Object.assign(prism(obstacle, tall, color, soundness(obstacle) > 0 ? 1 : 0.25), { userData: { obstacle } });
  });
  const live = triggers.filter(({ enabled }) => enabled !== false);
  return [...standing, ...live.map((trigger) => prism(trigger, metres(TRIGGER_METRES), colors.trigger, 0.4))];
}

/**
 * @param {Shape} shape
 * @returns {Point[][][]} Polygons, each a ring and then its holes.
 */
function outlinesOf({ polygon, holes = [], rect, circle, line }) {
  if (polygon) return [[polygon, ...holes]];
  if (rect) return [[cornersOf(rect)]];
  if (circle) return [[ring(circle.center, circle.radius, 24).slice(1)]];
  const half = Math.max(line?.width ?? 0, metres(THINNEST_METRES)) / 2;
  return sidesOf(line?.points ?? [])
    .slice(0, -1)
    .map(([start, end]) => {
      const [x, y] = withLength(minus(end, start), half);
      return [[plus(start, [-y, x]), plus(end, [-y, x]), plus(end, [y, -x]), plus(start, [y, -x])]];
    });
}
