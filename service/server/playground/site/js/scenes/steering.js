// A scene for each steering behaviour.

import {
  avoid,
  cluster,
  disarrayed,
  inArena,
  many,
  PLAYER,
  patrolling,
  pillar,
  steered,
  track,
  wander,
} from "./kit.js";

/** @import { Command } from "navd-api" */
/** @import { Scene } from "./kit.js" */

/** A player who avoided others would step out of the way of those who are aiming for it. */
const player = { max_speed: 6, avoidance: false };
const RUNNER = patrolling({ id: "runner", position: [38, 6], max_speed: 5 }, track(40, 24, 8, 24, 8, 6, 40, 6));
const PILLARS = many(12, (index) =>
  pillar([8 + 10.5 * (index % 4), 7 + 8 * Math.floor(index / 4)], 1.2 + (index % 3) / 2),
);
const DRAG = "Drag the player, or walk.";

/** @type {(name: string, about: string, commands: Command[]) => Scene} */
const withPlayer = (name, about, commands) => ({
  ...inArena(name, about, [{ type: "spawn", agents: [{ id: PLAYER, position: [34, 17], ...player }] }, ...commands]),
  player,
});

/** @type {(name: string, about: string, commands: Command[]) => Scene} */
const withRunner = (name, about, commands) => ({ ...inArena(name, about, [...RUNNER, ...commands]), cast: ["runner"] });

/** @type {Scene[]} */
export const STEERING = [
  withPlayer(
    "Seek",
    `Full speed at the player, so they overshoot. ${DRAG}`,
    steered(cluster("seeker", 3, [8, 12], 4, { avoidance: false, max_speed: 6, max_force: 9 }), [
      { type: "seek", target_agent: PLAYER },
    ]),
  ),
  withPlayer(
    "Flee",
    `Straight away from the player, while it is within 8. ${DRAG}`,
    steered(cluster("fleer", 40, [28, 15], 1.2), [{ type: "flee", target_agent: PLAYER, range: 8 }]),
  ),
  withPlayer(
    "Arrive",
    `Towards the player, slowing to rest. ${DRAG}`,
    steered(cluster("arriver", 1, [6, 8], 0, { avoidance: false, max_speed: 8 }), [
      { type: "arrive", target_agent: PLAYER, slowing_radius: 8 },
    ]),
  ),
  withRunner(
    "Pursue",
    "They aim for where the runner will be, and cut its corners.",
    steered(cluster("pursuer", 3, [20, 15], 4, { max_speed: 3.5 }), [{ type: "pursue", target_agent: "runner" }]),
  ),
  withRunner(
    "Evade",
    "They keep clear of where the runner will be.",
    steered(cluster("evader", 40, [24, 15], 2), [
      { type: "evade", target_agent: "runner", range: 7, weight: 3 },
      { type: "wander", weight: 0.3 },
      avoid,
    ]),
  ),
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
    steered(cluster("wanderer", 16, [24, 11], 1, { max_speed: 3, max_force: 30 }), [{ ...wander, weight: 0.3 }, avoid]),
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
    steered(disarrayed(cluster("agent", 60, [24, 15], 1.6)), [
      { type: "alignment" },
      { type: "wander", weight: 0.3 },
      avoid,
    ]),
  ),
  inArena(
    "Cohesion",
    "Each heads for the middle of its neighbours.",
    steered(cluster("agent", 60, [24, 15], 1.8, { max_speed: 1.5 }), [{ type: "cohesion", range: 5 }]),
  ),
];
