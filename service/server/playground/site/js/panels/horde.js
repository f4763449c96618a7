// Crowds at the press of a button: zombies all about, or walkers from A to B.

import { button, select } from "../dom.js";
import { freePlaces, play } from "../game.js";
import { floorFields } from "../projection.js";
import { joinedTo } from "../questions.js";
import { command } from "../stage.js";
import { metres, state, usualRadius } from "../state.js";

/** @import { Command } from "navd-api" */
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
