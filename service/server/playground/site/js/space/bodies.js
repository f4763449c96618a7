// Agents in space: pawns, whose foot is the shape that their state has in plan.

import { DoubleSide, Group, IcosahedronGeometry, InstancedMesh, MeshLambertMaterial } from "../../vendor/three.js";
import { glide, lookOf } from "../draw/agents.js";
import { plus, sidesOf } from "../geometry.js";
import { body, state } from "../state.js";
import { fan, geometryOf } from "./solids.js";

/** @import { Axes } from "./axes.js" */

/** For a body of radius 1 and height 1. */
const [FOOT, SHOULDERS] = [
  { width: 0.85, height: 0 },
  { width: 0.4, height: 0.68 },
];
const HEAD = { width: 0.62, radius: 0.14, height: 0.8 };
const CORPSE_HEIGHT = 0.12;

export class Bodies {
  group = new Group();
  /** @type {Map<string, InstancedMesh>} One for each state. */
  #crowds = new Map();

  /** @param {Axes} axes */
  place(axes) {
    const [seconds, { agent_height }] = [glide(), body()];
    const shown = state.agents.filter(({ height = 0 }) => height <= state.cut);
    for (const crowd of this.#crowds.values()) crowd.visible = false;
    for (const [name, agents] of Map.groupBy(shown, (agent) => agent.state)) {
      const crowd = this.#crowdFor(name, agents.length);
      const tall = name === "dead" ? agent_height * CORPSE_HEIGHT : agent_height;
      agents.forEach(({ position, velocity, height, facing, radius }, index) => {
        const [x, y, z] = axes.fromMap(plus(position, velocity, seconds), height);
        const [cos, sin] = plus([0, 0], axes.turn(facing), radius);
        crowd.instanceMatrix.array.set([cos, 0, sin, 0, 0, tall, 0, 0, -sin, 0, cos, 0, x, y, z, 1], 16 * index);
      });
      Object.assign(crowd, { count: agents.length, visible: true });
      crowd.instanceMatrix.needsUpdate = true;
    }
  }

  /**
   * @param {string} name
   * @param {number} count
   */
  #crowdFor(name, count) {
    const old = this.#crowds.get(name);
    if (old && old.instanceMatrix.count >= count) return old;
    const { color, corners } = lookOf(name);
    const material =
      old?.material ?? new MeshLambertMaterial({ color, emissive: color, emissiveIntensity: 0.3, side: DoubleSide });
    const crowd = new InstancedMesh(old?.geometry ?? pawn(corners), material, 2 * count);
    crowd.frustumCulled = false;
    old?.removeFromParent().dispose();
    this.#crowds.set(name, crowd);
    this.group.add(crowd);
    return crowd;
  }
}

/** @param {number[][]} outline */
function pawn(outline) {
  /** @type {(corner: number[], at: typeof FOOT) => number[]} */
  const raised = ([x, z], { width, height }) => [x * width, height, z * width];
  const trunk = sidesOf(outline).flatMap(([a, b]) =>
    fan([raised(a, FOOT), raised(a, SHOULDERS), raised(b, SHOULDERS), raised(b, FOOT)]),
  );
  const head = new IcosahedronGeometry().scale(HEAD.width, HEAD.radius, HEAD.width).translate(0, HEAD.height, 0);
  const geometry = geometryOf([...trunk.flat(), ...head.getAttribute("position").array]);
  geometry.computeVertexNormals();
  return geometry;
}
