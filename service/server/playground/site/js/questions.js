// Asks about the map that is open.

import { post } from "./api.js";
import { floorFields } from "./projection.js";
import { state } from "./state.js";

/** @import { SampleQuery, SampleReply } from "navd-api" */
/** @import { Options } from "./api.js" */
/** @import { Place } from "./state.js" */

/**
 * Makes requests of the stage. Gives nothing if it takes none, or if another has been opened by the time they end.
 * @template Reply
 * @param {(route: string) => Promise<Reply>} requests
 */
export async function onStage(requests) {
  const { stage } = state;
  if (!stage.route) return undefined;
  const reply = requests(stage.route);
  await reply.catch(() => {});
  return stage === state.stage ? reply : undefined;
}

/**
 * Asks one of the questions that maps answer, as `onStage` does.
 * @type {<Reply>(name: string, query: unknown, options?: Options) => Promise<Reply | undefined>}
 */
export const question = (name, query, options = { quiet: true }) =>
  onStage((route) => post(`${route}/${name}`, query, options));

/**
 * Random places on free ground. Gives nothing where `question` does.
 * @param {SampleQuery} query
 * @returns {Promise<Place[] | undefined>}
 */
export async function samplePlaces(query) {
  /** @type {SampleReply | undefined} */
  const reply = await question("sample", query);
  return reply?.points.map((position, at) => ({ position, level: reply.levels[at], height: reply.heights?.[at] }));
}

/** The fields that keep a sample to what can be reached from a place. */
export const joinedTo = (/** @type {Place} */ place) => ({
  reachable_from: place.position,
  ...floorFields(place, "from_"),
});
