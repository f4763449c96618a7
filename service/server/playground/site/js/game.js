// What the panels of the user's own game share.

import { joinedTo, samplePlaces } from "./questions.js";
import { PLAYER } from "./scenes/kit.js";
import { command } from "./stage.js";
import { state, update, usualRadius } from "./state.js";

/** @import { Command, SampleQuery } from "navd-api" */
/** @import { Place } from "./state.js" */

/**
 * Applies commands that make the draft the user's own game.
 * @param {Command[]} commands
 */
export function play(commands) {
  update({ played: true });
  return command(commands);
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
  const places = await samplePlaces({ count, seed, radius: usualRadius(), ...(narrowing ?? floors) });
  if (places?.length === 0) throw new Error("There is no room here for an agent.");
  return places ?? [];
}
