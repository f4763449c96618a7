// A 3D level, and a horde that climbs it.

import { cluster, many } from "./kit.js";
import { block, footprint, mesh, polar, prism, round, spire } from "./masonry.js";

/** @import { AgentSpec, Command, MapDocument } from "navd-api" */
/** @import { Scene } from "./kit.js" */

const TOWER = { center: [45, 15], radius: 3.8, height: 10 };
const WALL_HEIGHT = 4;
const GUARD = "guard";

/** @type {(count: number, west: number, north: number, way: number[]) => ReturnType<typeof block>[]} */
const merlons = (count, west, north, way) =>
  many(count, (at) => {
    const [x, z] = [west + 2 * at * way[0], north + 2 * at * way[1]];
    return block(x, z, x + (way[0] || 0.5), z + (way[1] || 0.5), WALL_HEIGHT, WALL_HEIGHT + 0.9);
  });

/** @type {(inner: number, outer: number, degrees: number) => number[][]} A twenty-fourth of a ring round the tower. */
const wedge = (inner, outer, degrees) => [
  polar(TOWER.center, inner, degrees),
  polar(TOWER.center, outer, degrees),
  polar(TOWER.center, outer, degrees + 15),
  polar(TOWER.center, inner, degrees + 15),
];

/** @type {(x: number, z: number) => ReturnType<typeof block>[]} */
const turret = (x, z) => [prism(round([x, z], 2.4, 12), 0, 6), spire([x, z], 2.8, 12, 6, 10)];

/** @returns {MapDocument} */
const castle = () => ({
  name: "castle",
  walkable: [],
  y_down: true,
  radii: [0.4],
  meshes: [
    mesh("ground", [block(0, 0, 55, 42, -1, 0)]),
    mesh("walls", [
      block(5, 3, 45, 6.5, 0, 4),
      block(5, 6.5, 8.5, 32, 0, 4),
      block(8.5, 28.5, 16, 32, 0, 4),
      block(16, 28.5, 20, 32, 2.8, 4),
      block(20, 28.5, 28, 32, 0, 4),
      block(41, 6.5, 45, 11.3, 3.6, 4),
      ...merlons(19, 8, 3, [1, 0]),
      ...merlons(12, 5, 6, [0, 1]),
      ...merlons(10, 8, 31.5, [1, 0]),
    ]),
    mesh("turrets", [...turret(4, 2.6), ...turret(4, 33)]),
    { ...mesh("gate", [block(16, 31.4, 20, 31.8, 0, 2.8)]), enabled: false },
    mesh("stairs", [
      ...many(15, (at) => block(8.5, 22.5 - 0.6 * at, 11.5, 23.1 - 0.6 * at, 0, 0.25 * (at + 1))),
      block(8.5, 11, 11.5, 14.1, 0, 4),
    ]),
    mesh("hall", [
      block(19, 12, 30, 12.5, 0, 3.6),
      block(19, 12.5, 19.5, 20, 0, 3.6),
      block(29.5, 12.5, 30, 20, 0, 3.6),
      block(19, 20, 23, 20.5, 0, 3.6),
      block(23, 20, 25.5, 20.5, 2.5, 3.6),
      block(25.5, 20, 30, 20.5, 0, 3.6),
      block(21.5, 14.5, 27.5, 16, 0, 0.9),
      block(19, 12, 30, 20.5, 3.6, 4),
    ]),
    mesh("bridge", [block(22, 6.5, 25, 12, 3.6, 4)]),
    mesh("ramp", [prism(footprint(30, 17, 33, 26), 0, [4, 4, 0, 0]), block(30, 14, 33, 17, 0, 4)]),
    // A short cut for a longer leg.
    mesh(
      "terraces",
      many(6, (at) => block(33 - at, 28.5, 34 - at, 32, 0, (WALL_HEIGHT * (at + 1)) / 7)),
    ),
    // It has a floor under it for a shorter body.
    mesh("shed", [
      block(41, 31, 48, 35.5, 1.3, 1.55),
      ...footprint(41, 31, 47.6, 35.1).map(([x, z]) => block(x, z, x + 0.4, z + 0.4, 0, 1.3)),
    ]),
    mesh("tower", [
      prism(round(TOWER.center, TOWER.radius, 24), 0, TOWER.height),
      ...many(8, (at) => prism(wedge(3.35, TOWER.radius, 255 + 30 * at), TOWER.height, TOWER.height + 0.9)),
      ...many(22, (at) => {
        const top = Math.min(WALL_HEIGHT + 0.3 * (at + 1), TOWER.height);
        return prism(wedge(TOWER.radius, 6.8, 15 * at - 90), top - 0.7, top);
      }),
    ]),
  ],
});

const ZOMBIE = {
  brain: "zombie",
  senses: { hearing_range: 90 },
  traits: { run_speed: 3, attack_damage: 1, corpse_time: 1 },
};

/** @type {AgentSpec[]} The first are already on their way. */
const horde = [
  ...cluster("outside", 24, [18, 37], 0.65, ZOMBIE),
  ...cluster("yard", 26, [25, 24.5], 0.6, ZOMBIE),
  ...many(12, (at) => ({
    id: `ramp-${at + 1}`,
    position: [30.9 + 1.2 * (at % 2), 24.5 - 0.65 * at],
    height: 1 + 0.29 * at,
    ...ZOMBIE,
  })),
  ...cluster("roof", 14, [25.5, 15.5], 0.7, { ...ZOMBIE, height: WALL_HEIGHT }),
  ...many(22, (at) => ({
    id: `wall-${at + 1}`,
    position: [24 + 0.85 * at, 4.4 + 1.2 * (at % 2)],
    height: WALL_HEIGHT,
    ...ZOMBIE,
  })),
  ...many(22, (at) => ({
    id: `stair-${at + 1}`,
    position: polar(TOWER.center, 4.7 + 1.1 * (at % 2), 10 * at - 85),
    height: WALL_HEIGHT + 0.3 + 0.2 * at,
    ...ZOMBIE,
  })),
];

const RELOAD_SECONDS = 0.25;

/** @type {Scene} */
export const CASTLE = {
  name: "Zombies up the tower",
  about: "A horde climbs to the guard, who shoots each as it comes up. Click the gate to shut it.",
  map: async () => castle(),
  ends: [
    { position: [11, 38], height: 0 },
    { position: [43.6, 15.8], height: TOWER.height },
  ],
  cast: [GUARD],
  commands: [
    { type: "spawn", agents: [{ id: GUARD, position: [46.8, 15.6], height: TOWER.height, health: 1e6 }, ...horde] },
    { type: "hold", agent: GUARD },
  ],
  director() {
    let loadedAt = 0;
    return ({ events, time }, agents) => {
      const fallen = horde.filter(({ id }) => events.some(({ type, agent }) => type === "despawned" && agent === id));
      const risen = fallen.map(({ id }, at) => ({
        id,
        position: [8 + ((7 * time + 2 * at) % 20), 40],
        height: 0,
        ...ZOMBIE,
      }));
      /** @type {Command[]} */
      const commands = risen.length > 0 ? [{ type: "spawn", agents: risen }] : [];
      const isOnTop = (/** @type {(typeof agents)[0]} */ { position: [x, z], height }) =>
        (height ?? 0) > TOWER.height - 0.1 && Math.hypot(x - TOWER.center[0], z - TOWER.center[1]) < TOWER.radius;
      const foe = agents.find((agent) => /chase|attack/.test(agent.state) && isOnTop(agent));
      if (!foe || time < loadedAt) return commands;
      loadedAt = time + RELOAD_SECONDS;
      return [...commands, { type: "shoot", by: GUARD, to: foe.position, damage: 100, pierce: 1 }];
    };
  },
};
