// Zombies on flat maps.

import { box, cluster, inArena, many, patrolling, track, wall } from "./kit.js";

/** @import { Command, Shape } from "navd-api" */
/** @import { Scene } from "./kit.js" */

const shambler = { brain: "zombie", traits: { run_speed: 2.8, attack_damage: 1 } };
const villager = { max_speed: 3.6, health: 100_000 };

/** @type {Scene} */
export const VILLAGE = {
  name: "Zombies in the village",
  about: "Two villagers make their rounds. Zombies wander until they see or hear one.",
  map: async () => (await fetch("playground/village.json")).json(),
  ends: [{ position: [10, 14] }, { position: [66, 31] }],
  cast: ["baker", "smith"],
  commands: [
    ...patrolling({ id: "baker", position: [40, 22], ...villager }, track(56, 17, 44, 8, 18, 20, 38, 29)),
    ...patrolling({ id: "smith", position: [52, 24], ...villager }, track(70, 26, 60, 41, 38, 43, 39, 24)),
    { type: "spawn", agents: cluster("zombie", 12, [36, 26], 1.6, shambler) },
    { type: "spawn", agents: cluster("lurker", 7, [63, 18], 1.2, shambler) },
    { type: "spawn", agents: cluster("stray", 6, [26, 43], 0.7, shambler) },
  ],
};

/** @type {(id: string, health: number, shape: Shape) => Shape} */
const boards = (id, health, shape) => ({ id, health, ...shape });

const WALL_WIDTH = 0.5;
const HOUSE = [
  wall(WALL_WIDTH, 16, 13.5, 16, 9, 19, 9),
  wall(WALL_WIDTH, 21, 9, 27, 9),
  wall(WALL_WIDTH, 29, 9, 32, 9, 32, 14),
  wall(WALL_WIDTH, 32, 16, 32, 21, 29, 21),
  wall(WALL_WIDTH, 27, 21, 21, 21),
  wall(WALL_WIDTH, 19, 21, 16, 21, 16, 16.5),
  boards("barricade", 900, box(15.8, 13.5, 16.2, 16.5)),
  boards("window_1", 300, box(19, 8.8, 21, 9.2)),
  boards("window_2", 400, box(27, 8.8, 29, 9.2)),
  boards("window_3", 350, box(31.8, 14, 32.2, 16)),
  boards("window_4", 300, box(27, 20.8, 29, 21.2)),
  boards("window_5", 400, box(19, 20.8, 21, 21.2)),
];
const survivors = cluster("survivor", 4, [24, 15], 1, { health: 1500 });
const besiegers = many(60, (index) => ({
  id: `zombie-${index + 1}`,
  position: [24 + (19 + (index % 3)) * Math.cos(index * 2.4), 15 + (12 + (index % 3)) * Math.sin(index * 2.4)],
  brain: "zombie",
  senses: { hearing_range: 40 },
  traits: { run_speed: 2.8 },
}));

export const SIEGE = inArena(
  "Siege",
  "Zombies spread over the boarded windows and batter them down. Click a broken one to mend it.",
  [
    { type: "spawn", agents: [...survivors, ...besiegers] },
    ...survivors.map(({ id }) => /** @type {Command} */ ({ type: "hold", agent: id })),
  ],
  HOUSE,
);
