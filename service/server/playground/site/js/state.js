// What the page shows. Panels change it through `update`, and hear of changes through `on`.

/** @import { Frame, GraphKind, MapDocument, Point, Shape, Warning } from "navd-api" */
/** @import { Agent } from "./frames.js" */

/**
 * What is open. A `draft` is a session of the page's own, which holds its edits and its agents. A `watched` session
 * is someone else's, and a `stored` map is opened without the right to change anything. A `refused` file is only
 * drawn, to show where its fault is.
 * @typedef {object} Stage
 * @property {"draft" | "watched" | "stored" | "refused"} kind
 * @property {string} route Where its questions are asked; empty for a refused file.
 * @property {string} [mapId] The stored map that it came from.
 * @property {Warning[]} notices
 * @property {[Point, Point]} [ends] Where to show a path at first.
 */

export const state = {
  stage: /** @type {Stage} */ ({ kind: "refused", route: "", notices: [] }),
  /** Changes when another map is opened, and not when the same one is edited. */
  opening: 0,
  source: /** @type {MapDocument} */ ({ walkable: [] }),
  /** It changes only with `source`. */
  floors: /** @type {Shape[]} */ ([]),
  unsaved: false,
  mode: /** @type {"path" | "edit" | "play" | "watch"} */ ("path"),
  graph: /** @type {GraphKind} */ ("navmesh"),
  level: 0,
  radius: 0,
  frame: /** @type {Frame | undefined} */ (undefined),
  agents: /** @type {Agent[]} */ ([]),
  selectedAgent: /** @type {string | undefined} */ (undefined),
};

/** @typedef {keyof typeof state} Field */

/** @type {{ fields: Field[], listener: () => unknown }[]} */
const listeners = [];

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  const changed = /** @type {Field[]} */ (Object.keys(changes)).filter((field) => changes[field] !== state[field]);
  Object.assign(state, changes);
  for (const { fields, listener } of listeners) {
    if (fields.some((field) => changed.includes(field))) listener();
  }
}

/**
 * @param {Field[]} fields
 * @param {() => unknown} listener
 */
export function on(fields, listener) {
  listeners.push({ fields, listener });
}

/** So many metres, in the map's units. */
export const metres = (/** @type {number} */ count) => count * (state.source.units_per_meter ?? 1);

/**
 * Whether something is on the level being shown. One with a span is on each level that has floor between its heights.
 * @param {{ level?: number | null, span?: readonly number[] | null }} thing
 * @returns {boolean}
 */
export function onLevel({ level, span }) {
  if (!span) return (level ?? 0) === state.level;
  return state.floors.filter(onLevel).some((floor) => {
    const heights = floor.heights ?? [floor.height ?? 0];
    return heights.some((height) => height >= span[0]) && heights.some((height) => height <= span[1]);
  });
}
