// Many agents at once: a flock, a door, an evacuation and a formation.

import { avoid, box, cluster, disarrayed, inArena, many, pillar, steered, wall } from "./kit.js";

/** @import { AgentSpec, Command, MoveGroupCommand, MoveToCommand, Shape } from "navd-api" */
/** @import { Director, Scene } from "./kit.js" */

/**
 * Sends everyone the same way. An order ends where its way is shut, so it is given again when the map changes.
 * @param {AgentSpec[]} agents
 * @param {Omit<MoveToCommand, "agent" | "type">} order
 * @returns {Pick<Scene, "commands" | "director">}
 */
function allGo(agents, order) {
  /** @type {(agent: string) => Command} */
  const send = (agent) => ({ type: "move_to", agent, ...order });
  /** @returns {Director} */
  const director = () => {
    /** @type {Set<string>} */
    const cutOff = new Set();
    let seen = 0;
    return ({ events, revision }) => {
      for (const { type, agent } of events) if (type === "unreachable" && agent) cutOff.add(agent);
      if (revision === seen) return [];
      seen = revision;
      const orders = [...cutOff].map(send);
      cutOff.clear();
      return orders;
    };
  };
  return { commands: [{ type: "spawn", agents }, ...agents.map(({ id }) => send(id))], director };
}

const FLOCK = inArena(
  "Flock",
  "Separation, alignment and cohesion together, with a little wandering.",
  steered(disarrayed(cluster("bird", 120, [24, 15], 1.1, { radius: 0.25, max_speed: 6, avoidance: false })), [
    { type: "separation", weight: 12 },
    { type: "alignment", weight: 0.6 },
    { type: "cohesion", weight: 0.15 },
    { type: "wander", weight: 0.3 },
    avoid,
  ]),
  [pillar([8, 21], 2), pillar([40, 9], 2.5)],
);

/** @type {Scene} */
const DOORWAY = {
  ...inArena(
    "Doorway",
    "Two hundred people go through one door. Click it to shut it, and again to let them on.",
    [],
    [
      box(23.5, 0, 24.5, 13.5),
      box(23.5, 16.5, 24.5, 30),
      { id: "door", enabled: false, ...box(23.8, 13.5, 24.2, 16.5) },
    ],
  ),
  ...allGo(cluster("person", 200, [11, 15], 0.62), { to: [38, 15] }),
};

const WALL_WIDTH = 0.3;

/** @type {Record<string, [Shape, number[]]>} Each exit's doorway, and where people gather outside it. */
const EXITS = {
  west: [box(3.85, 9.2, 4.15, 10.8), [1.5, 10]],
  north: [box(15.2, 16.85, 16.8, 17.15), [16, 19]],
  south: [box(15.2, 2.85, 16.8, 3.15), [16, 1]],
};
const audience = many(300, (index) => ({
  id: `person-${index + 1}`,
  position: [5.2 + 0.6 * (index % 15), 4.3 + 0.6 * Math.floor(index / 15)],
  preset: /** @type {const} */ ("pedestrian"),
}));

/** @type {Scene} */
const EVACUATION = {
  name: "Evacuation",
  about:
    "Three hundred people leave a hall at a measured walking pace, and spread over its exits as queues grow. Click a door to shut it.",
  map: async () => ({
    name: "Evacuation",
    walkable: [box(0, 0, 30, 20)],
    obstacles: [
      wall(WALL_WIDTH, 4, 9.2, 4, 3, 15.2, 3),
      wall(WALL_WIDTH, 16.8, 3, 27, 3, 27, 17, 16.8, 17),
      wall(WALL_WIDTH, 15.2, 17, 4, 17, 4, 10.8),
      box(22, 5.5, 27, 14.5),
      ...[7, 13].map((y) => pillar([17.5, y], 0.45)),
      ...Object.entries(EXITS).map(([name, [doorway]]) => ({ id: `${name}_door`, enabled: false, ...doorway })),
    ],
    triggers: Object.entries(EXITS).map(([id, [, center]]) => ({ id, circle: { center, radius: 0.95 } })),
    radii: [0.2],
  }),
  ...allGo(audience, { goals: Object.values(EXITS).map(([, outside]) => outside), within: 0.7, on_arrival: "despawn" }),
};

const soldiers = many(21, (index) => ({
  id: `soldier-${index + 1}`,
  position: [4 + 1.3 * (index % 3), 11 + 1.3 * Math.floor(index / 3)],
  max_speed: 3.5 + (index % 3),
}));

/** @type {Omit<MoveGroupCommand, "agents" | "type">[]} */
const DRILL = [
  { formation: "wedge", to: [38, 15], facing: [1, 0] },
  { formation: "line", to: [43, 15], facing: [1, 0] },
  { formation: "box", to: [9, 15], facing: [-1, 0] },
];

const REST_SECONDS = 1.5;

/** @type {(turn: number, squad: { id: string }[]) => Command} */
const march = (turn, squad) => ({
  type: "move_group",
  agents: squad.map(({ id }) => id),
  spacing: 1.3,
  ...DRILL[turn % DRILL.length],
});

/** @type {Scene} */
const FORMATION = {
  ...inArena(
    "Formation",
    "A squad keeps the pace of its slowest, narrows for the pass and forms again: as a wedge, a line and a box.",
    [{ type: "spawn", agents: soldiers }, march(0, soldiers)],
    [box(22, 0, 25, 12.5), box(22, 17.5, 25, 30)],
  ),
  director() {
    let [turn, lastMoved] = [0, 0];
    return ({ time }, agents) => {
      const squad = agents.filter(({ id, state }) => id.startsWith("soldier") && state !== "dead");
      if (squad.length === 0 || squad.some(({ state }) => state === "moving")) lastMoved = time;
      if (time < lastMoved + REST_SECONDS) return [];
      lastMoved = time;
      return [march(++turn, squad)];
    };
  },
};

export const CROWDS = [EVACUATION, FORMATION, DOORWAY, FLOCK];
