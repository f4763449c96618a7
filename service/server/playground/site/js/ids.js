// Ids for new maps and for new things on them.

import { entries } from "./items.js";

/** @import { MapDocument } from "navd-api" */

/**
 * An id that the map does not use.
 * @param {MapDocument} source
 * @param {string} stem
 */
export function freshId(source, stem) {
  const { walkable, links = [], meshes = [] } = source;
  const things = [...walkable, ...links, ...meshes, ...entries(source).map(({ item }) => item)];
  return numbered(stem, new Set(things.map(({ id }) => id)));
}

/** A map id that resembles a name. */
export const idFrom = (/** @type {string} */ name) =>
  name
    .match(/[A-Za-z\d]+/g)
    ?.join("-")
    .slice(0, 48) ?? "map";

/**
 * The first of `stem-1`, `stem-2` and so on that is not taken.
 * @param {string} stem
 * @param {Set<unknown>} taken
 */
export function numbered(stem, taken) {
  let number = 1;
  while (taken.has(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}
