// What scenes are made of.

/** @import { AgentSpec, Behavior, Command, Frame, MapDocument, Point, Shape } from "navd-api" */
/** @import { Place } from "../state.js" */

/**
 * A map, and the commands that set it going.
 * @typedef {object} Scene
 * @property {string} name
 * @property {string} about
 * @property {() => Promise<MapDocument>} map
 * @property {Command[]} commands
 * @property {() => Director} [director] Makes one for each run.
 * @property {[Place, Place]} [ends] Where to show a path.
 * @property {string[]} [cast] The agents whose names are shown.
 * @property {Partial<AgentSpec>} [player] Settings for one who joins.
 */

/**
 * Keeps a scene going, as a game's own code would: it sees each frame, and gives the commands to send.
 * @typedef {(frame: Frame, agents: (Place & { id: string, state: string })[]) => Command[]} Director
 */

export const PLAYER = "player";

/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @type {(left: number, low: number, right: number, high: number) => Shape} */
export const box = (left, low, right, high) => ({ rect: { min: [left, low], max: [right, high] } });

/** @type {(center: Point, radius: number) => Shape} */
export const pillar = (center, radius) => ({ circle: { center, radius } });

/** @type {(name: string, obstacles?: Shape[]) => () => Promise<MapDocument>} */
const arena = (name, obstacles) => async () => ({ name, walkable: [box(0, 0, 48, 30)], obstacles, radii: [0.4] });

/**
 * Agents spread evenly about a point, as a sunflower's seeds are, and facing outwards.
 * @type {(name: string, count: number, center: Point, spacing: number, settings?: Partial<AgentSpec>) => AgentSpec[]}
 */
export const cluster = (name, count, [x, y], spacing, settings) =>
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

/** @type {(agents: AgentSpec[]) => AgentSpec[]} Turns each a way of its own. */
export const disarrayed = (agents) =>
  agents.map((agent, index) => ({ ...agent, facing: [Math.cos(index ** 2), Math.sin(index ** 2)] }));

/** @type {(agent: AgentSpec, points: Point[]) => Command[]} */
export const patrolling = (agent, points) => [
  { type: "spawn", agents: [agent] },
  { type: "patrol", agent: agent.id, points },
];

/** @type {(agents: AgentSpec[], behaviors: Behavior[]) => Command[]} */
export const steered = (agents, behaviors) => [
  { type: "spawn", agents },
  ...agents.map(({ id }) => /** @type {Command} */ ({ type: "steer", agent: id, behaviors })),
];

/** @type {(name: string, about: string, commands: Command[], obstacles?: Shape[]) => Scene} */
export const inArena = (name, about, commands, obstacles) => ({ name, about, commands, map: arena(name, obstacles) });

/** @type {(...numbers: number[]) => Point[]} */
export const track = (...numbers) => many(numbers.length / 2, (index) => numbers.slice(2 * index, 2 * index + 2));

/** @type {(width: number, ...numbers: number[]) => Shape} */
export const wall = (width, ...numbers) => ({ line: { points: track(...numbers), width } });

/** @type {Record<"wander" | "avoid", Behavior>} */
export const { wander, avoid } = { wander: { type: "wander" }, avoid: { type: "avoid_obstacles", weight: 3 } };
