// Ready-made scenes: a map, and the commands that set it going.

/** @import { AgentSpec, Behavior, Command, MapDocument, Point, Shape } from "navd-api" */

/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {string} about
 * @property {() => Promise<MapDocument>} map
 * @property {Command[]} commands
 * @property {[Point, Point]} [ends] Where to show a path.
 */

export const PLAYER = "player";

/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @type {(left: number, low: number, right: number, high: number) => Shape} */
const box = (left, low, right, high) => ({ rect: { min: [left, low], max: [right, high] } });

/** @type {(center: Point, radius: number) => Shape} */
const pillar = (center, radius) => ({ circle: { center, radius } });

/** @type {(name: string, obstacles?: Shape[]) => () => Promise<MapDocument>} */
const arena = (name, obstacles) => async () => ({ name, walkable: [box(0, 0, 48, 30)], obstacles, radii: [0.4] });

/**
 * Agents spread evenly about a point, as a sunflower's seeds are, and facing outwards.
 * @type {(name: string, count: number, center: Point, spacing: number, settings?: Partial<AgentSpec>) => AgentSpec[]}
 */
const cluster = (name, count, [x, y], spacing, settings) =>
  many(count, (index) => {
    const facing = [Math.cos(index * 2.4), Math.sin(index * 2.4)];
    const reach = spacing * Math.sqrt(index);
    return {
      id: `${name}-${index + 1}`,
      position: [x + reach * facing[0], y + reach * facing[1]],
      facing,
      ...settings,
    };
  });

/** @type {(agent: AgentSpec, points: Point[]) => Command[]} */
const patrolling = (agent, points) => [
  { type: "spawn", agents: [agent] },
  { type: "patrol", agent: agent.id, points },
];

/** @type {(agents: AgentSpec[], behaviors: Behavior[]) => Command[]} */
const steered = (agents, behaviors) => [
  { type: "spawn", agents },
  ...agents.map(({ id }) => /** @type {Command} */ ({ type: "steer", agent: id, behaviors })),
];

/** @type {(name: string, about: string, commands: Command[], obstacles?: Shape[]) => Scene} */
const inArena = (name, about, commands, obstacles) => ({ name, about, commands, map: arena(name, obstacles) });

/** @type {(...numbers: number[]) => Point[]} */
const track = (...numbers) => many(numbers.length / 2, (index) => numbers.slice(2 * index, 2 * index + 2));

/** @type {Command} */
const PLAYER_JOINS = { type: "spawn", agents: [{ id: PLAYER, position: [34, 17], max_speed: 6 }] };
const RUNNER = patrolling({ id: "runner", position: [38, 6], max_speed: 5 }, track(40, 24, 8, 24, 8, 6, 40, 6));
const PILLARS = many(12, (index) =>
  pillar([8 + 10.5 * (index % 4), 7 + 8 * Math.floor(index / 4)], 1.2 + (index % 3) / 2),
);
const DRAG = "Drag the player, or walk.";

/** @type {Record<"wander" | "avoid", Behavior>} */
const { wander, avoid } = { wander: { type: "wander" }, avoid: { type: "avoid_obstacles", weight: 3 } };
const shambler = { brain: "zombie", zombie: { run_speed: 2.8, attack_damage: 1 } };
const villager = { max_speed: 3.6, health: 100_000 };
const leavers = cluster("person", 200, [11, 15], 0.62);

/** @type {Scene} */
export const VILLAGE = {
  name: "Zombies in the village",
  about: "Two villagers make their rounds. Zombies wander until they see or hear one.",
  map: async () => (await fetch("playground/village.json")).json(),
  ends: [
    [10, 14],
    [66, 31],
  ],
  commands: [
    ...patrolling({ id: "baker", position: [40, 22], ...villager }, track(56, 17, 44, 8, 18, 20, 38, 29)),
    ...patrolling({ id: "smith", position: [52, 24], ...villager }, track(70, 26, 60, 41, 38, 43, 39, 24)),
    { type: "spawn", agents: cluster("zombie", 12, [36, 26], 1.6, shambler) },
    { type: "spawn", agents: cluster("lurker", 7, [63, 18], 1.2, shambler) },
    { type: "spawn", agents: cluster("stray", 6, [26, 43], 0.7, shambler) },
  ],
};

/** @type {Record<string, Scene[]>} */
export const SCENES = {
  Games: [VILLAGE],
  Crowds: [
    inArena(
      "Flock",
      "Separation, alignment and cohesion together, with a little wandering.",
      steered(cluster("bird", 120, [24, 15], 1.1, { radius: 0.25, max_speed: 6, avoidance: false }), [
        { type: "separation", weight: 12 },
        { type: "alignment", weight: 0.6 },
        { type: "cohesion", weight: 0.15 },
        { type: "wander", weight: 0.3 },
        avoid,
      ]),
      [pillar([8, 21], 2), pillar([40, 9], 2.5)],
    ),
    inArena(
      "Doorway",
      "Two hundred people go through one door. Click it to shut it.",
      [
        { type: "spawn", agents: leavers },
        ...leavers.map(({ id }) => /** @type {Command} */ ({ type: "move_to", agent: id, to: [38, 15] })),
      ],
      [
        box(23.5, 0, 24.5, 13.5),
        box(23.5, 16.5, 24.5, 30),
        { id: "door", enabled: false, ...box(23.8, 13.5, 24.2, 16.5) },
      ],
    ),
  ],
  Steering: [
    inArena("Seek", `Full speed at the player, so they overshoot. ${DRAG}`, [
      PLAYER_JOINS,
      ...steered(cluster("seeker", 3, [8, 12], 4, { avoidance: false, max_speed: 6, max_force: 9 }), [
        { type: "seek", target_agent: PLAYER },
      ]),
    ]),
    inArena("Flee", `Straight away from the player, while it is within 8. ${DRAG}`, [
      PLAYER_JOINS,
      ...steered(cluster("fleer", 40, [28, 15], 1.2), [{ type: "flee", target_agent: PLAYER, range: 8 }]),
    ]),
    inArena("Arrive", `Towards the player, slowing to rest. ${DRAG}`, [
      PLAYER_JOINS,
      ...steered(cluster("arriver", 1, [6, 8], 0, { avoidance: false, max_speed: 8 }), [
        { type: "arrive", target_agent: PLAYER, slowing_radius: 8 },
      ]),
    ]),
    inArena("Pursue", "They aim for where the runner will be, and cut its corners.", [
      ...RUNNER,
      ...steered(cluster("pursuer", 3, [20, 15], 4, { max_speed: 3.5 }), [{ type: "pursue", target_agent: "runner" }]),
    ]),
    inArena("Evade", "They keep clear of where the runner will be.", [
      ...RUNNER,
      ...steered(cluster("evader", 40, [24, 15], 2), [
        { type: "evade", target_agent: "runner", range: 7, weight: 3 },
        { type: "wander", weight: 0.3 },
        avoid,
      ]),
    ]),
    inArena("Wander", "A smooth random walk.", steered(cluster("wanderer", 12, [24, 15], 2), [wander, avoid])),
    inArena(
      "Follow a path",
      "To each point in turn, round and round.",
      steered(cluster("follower", 8, [14, 15], 3), [
        { type: "follow_path", points: track(8, 6, 40, 24, 40, 6, 8, 24), loop: true, waypoint_radius: 2 },
      ]),
    ),
    inArena(
      "Velocity",
      "A velocity that the client chose. Bodies still slide along whatever they meet.",
      steered(cluster("drifter", 20, [5, 11], 0.9), [{ type: "velocity", velocity: [2, 0.3] }]),
      PILLARS.slice(1),
    ),
    inArena(
      "Avoid obstacles",
      "Two feelers ahead turn each wanderer before it touches a wall.",
      steered(cluster("wanderer", 16, [24, 11], 1), [wander, avoid]),
      PILLARS,
    ),
    inArena(
      "Separation",
      "Each is pushed from its neighbours, the more the nearer they are.",
      steered(cluster("agent", 60, [24, 15], 0.5, { avoidance: false }), [
        { type: "separation", range: 3, weight: 4 },
        { type: "velocity", velocity: [0, 0], weight: 0.2 },
      ]),
    ),
    inArena(
      "Alignment",
      "Each turns to its neighbours' mean heading.",
      steered(cluster("agent", 60, [24, 15], 1.6), [{ type: "alignment" }, { type: "wander", weight: 0.3 }, avoid]),
    ),
    inArena(
      "Cohesion",
      "Each heads for the middle of its neighbours.",
      steered(cluster("agent", 60, [24, 15], 1.8, { max_speed: 1.5 }), [{ type: "cohesion", range: 5 }]),
    ),
  ],
};
