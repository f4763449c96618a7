// What the page shows. Panels change it through `update`, and hear of changes through `on`.

/** @import { Frame, GraphKind, Grid, MapDocument, Navmesh, Path, Point, Shape, Warning, WaypointGraph } from "navd-api" */
/** @import { Agent } from "./frames.js" */
/** @import { Scene } from "./scenes/kit.js" */
/** @import { Space } from "./space/space.js" */

/**
 * What is open. A `draft` is a session of the page's own, which holds its edits and its agents. A `watched` session
 * is someone else's, until it has `ended`. A `stored` map is opened without the right to change anything. A `refused`
 * file is only drawn, to show where its fault is.
 * @typedef {object} Stage
 * @property {"draft" | "watched" | "ended" | "stored" | "refused"} kind
 * @property {string} route Where its questions are asked; empty where it takes none.
 * @property {string} [session] The id of the session being watched.
 * @property {Warning[]} notices
 */

/** @typedef {{ id: string, revision: number }} Origin A stored map, as it was when it was opened or saved here. */
/** @typedef {{ position: Point, level?: number, height?: number | null }} Place */
/** @typedef {{ text: string, remedy?: { name: string, apply: () => unknown } }} Note News that is no failure. */

/**
 * The graph that is drawn. A navmesh's `model` is its OBJ, which follows the ground.
 * @typedef {{ navmesh?: Navmesh, model?: string, grid?: Grid, waypoints?: WaypointGraph }} Graph
 */

export const state = {
  stage: /** @type {Stage} */ ({ kind: "refused", route: "", notices: [] }),
  origin: /** @type {Origin | undefined} */ (undefined),
  scene: /** @type {Scene | undefined} */ (undefined),
  /** Changes when another map is opened, and not when the same one is edited. */
  opening: 0,
  source: /** @type {MapDocument} */ ({ walkable: [] }),
  /** It changes only with `source`. */
  floors: /** @type {Shape[]} */ ([]),
  unsaved: false,
  /** Whether the user has started a game that would be lost with the draft. */
  played: false,
  note: /** @type {Note | undefined} */ (undefined),
  mode: /** @type {"path" | "edit" | "play" | "watch"} */ ("path"),
  graph: /** @type {GraphKind} */ ("navmesh"),
  drawnGraph: /** @type {Graph} */ ({}),
  /** The view in 3D, while it is shown. */
  space: /** @type {Space | undefined} */ (undefined),
  /** In 3D, the height above which nothing is shown. */
  cut: Infinity,
  hidesBacks: false,
  level: 0,
  radius: 0,
  ends: /** @type {[Place, Place] | undefined} */ (undefined),
  paths: /** @type {{ best?: Path, astar?: Path }} */ ({}),
  connected: true,
  frame: /** @type {Frame | undefined} */ (undefined),
  /** The events before the frame's that navd no longer had. */
  missed: 0,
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

export const hasMeshes = () => (state.source.meshes?.length ?? 0) > 0;

/** The body that a 3D level is baked for, with navd's defaults. */
export function body() {
  const { agent_height, max_step, max_slope } = state.source.bake ?? {};
  return { agent_height: agent_height ?? metres(1.8), max_step: max_step ?? metres(0.4), max_slope: max_slope ?? 45 };
}

/** The radius that agents have by default. */
export const usualRadius = () => metres(0.4);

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
