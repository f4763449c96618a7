// Crowds at the press of a button: zombies all about, or walkers from A to B.

import { button, select } from "../dom.js";
import { floorFields } from "../projection.js";
import { PLAYER } from "../scenes/kit.js";
import { command, question } from "../stage.js";
import { metres, state, update, usualRadius } from "../state.js";

/** @import { Command, SampleQuery, SampleReply } from "navd-api" */
/** @import { Place } from "../state.js" */

const MARCHERS = 60;
/** Marchers start within this many radii of A. */
const MUSTER_RADII = 25;
/** On a 3D level zombies hear this far, so that they come from other floors. */
const EARSHOT_METRES = 60;

let spawned = 0;

export function startHorde() {
  button("horde").onclick = spawnHorde;
  button("march").onclick = march;
}

/**
 * Random places where a body fits. In plan they are on the level being shown, and in 3D on any floor that is joined
 * to the player's or else to A's.
 * @param {number} count
 * @param {Partial<SampleQuery>} [narrowing]
 * @returns {Promise<Place[]>}
 */
export async function freePlaces(count, narrowing) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const anchor = state.agents.find(({ id }) => id === PLAYER) ?? state.ends?.[0];
  const floors = state.space ? anchor && joinedTo(anchor) : { level: state.level };
  /** @type {SampleReply | undefined} */
  const reply = await question("sample", { count, seed, radius: usualRadius(), ...(narrowing ?? floors) });
  if (reply?.points.length === 0) throw new Error("There is no room here for an agent.");
  return (
    reply?.points.map((position, at) => ({ position, level: reply.levels[at], height: reply.heights?.[at] })) ?? []
  );
}

const joinedTo = (/** @type {Place} */ place) => ({ reachable_from: place.position, ...floorFields(place, "from_") });

/** @type {(name: string, place: Place) => { id: string, position: number[] }} */
const agentAt = (name, place) => ({ id: `${name}-${++spawned}`, position: place.position, ...floorFields(place) });

async function spawnHorde() {
  const places = await freePlaces(Number(select("horde-size").value));
  const senses = state.space && { hearing_range: metres(EARSHOT_METRES) };
  await play([
    { type: "spawn", agents: places.map((place) => ({ ...agentAt("horde", place), brain: "zombie", senses })) },
  ]);
}

async function march() {
  if (!state.ends) return;
  const [[from, to], radius] = [state.ends, state.radius || usualRadius()];
  const muster = { ...joinedTo(from), radius, max_cost: MUSTER_RADII * radius, min_spacing: 2 * radius };
  const agents = (await freePlaces(MARCHERS, muster)).map((place) => ({ ...agentAt("walker", place), radius }));
  /** @type {Command[]} */
  const orders = agents.map(({ id }) => ({
    type: "move_to",
    agent: id,
    to: to.position,
    ...floorFields(to, "to_"),
    within: 4 * radius,
    on_arrival: "despawn",
  }));
  await command([{ type: "spawn", agents }, ...orders]);
}

/**
 * Applies commands that make the draft the user's own game.
 * @param {Command[]} commands
 */
export function play(commands) {
  update({ played: true });
  return command(commands);
}
