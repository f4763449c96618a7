// Opens maps and sessions.
//
// A map is edited and played in a draft: a session that is not durable. Stored maps change only when the user saves,
// and a closed page leaves nothing behind.

import { get, mapRoute, post, refusedWith, send, sessionRoute } from "./api.js";
import { follow } from "./frames.js";
import { state, update } from "./state.js";
import { coalesced, queue } from "./tasks.js";

/** @import { Command, CommandsReply, Frame, MapDocument, MapSummary, Point, SessionRequest, Warning } from "navd-api" */
/** @import { Navmesh, Shape } from "navd-api" */
/** @import { Stage } from "./state.js" */

const DRAFT_PREFIX = "playground-";
const DRAFT_IDLE_SECONDS = 60;
const RECONNECT_MILLISECONDS = 1000;

const inOrder = queue();
let stopFollowing = () => {};

/**
 * Opens a stored map: as a draft where the key allows, else to look at.
 * @param {string} mapId
 * @param {Warning[]} [warnings] Those of an upload, which tell of the file as well as the map.
 */
export const openStored = (mapId, warnings) =>
  inOrder(async () => {
    /** @type {MapSummary} */
    const summary = await get(mapRoute(mapId), { quiet: true });
    const about = { mapId, notices: warnings ?? summary.warnings };
    try {
      await enter({ ...about, kind: "draft", route: await startDraft(mapId) }, true);
    } catch (error) {
      if (!refusedWith(error, 403)) throw error;
      await enter({ ...about, kind: "stored", route: mapRoute(mapId) }, true);
    }
  });

/**
 * Opens a map that is not stored.
 * @param {MapDocument} source
 * @param {[Point, Point]} [ends]
 */
export const openSource = (source, ends) => inOrder(async () => enter({ ...(await draftOf(source)), ends }, true));

/**
 * Replaces the draft's map, for a change that an edit cannot express. Its agents start afresh.
 * @param {MapDocument} source
 */
export const redraft = (source) => inOrder(async () => enter({ ...state.stage, ...(await draftOf(source)) }, false));

export const watch = (/** @type {string} */ id) =>
  inOrder(() => enter({ kind: "watched", route: sessionRoute(id), notices: [] }, true));

/**
 * Shows what can be drawn of a map that navd refused.
 * @param {MapDocument} source
 * @param {Warning} fault
 */
export const showRefused = (source, fault) =>
  inOrder(async () => show({ kind: "refused", route: "", notices: [fault] }, source, source.walkable, true));

/**
 * Applies commands to the draft. They arrive in the order given, and after any map that is being opened.
 * @param {Command[]} commands
 * @returns {Promise<CommandsReply>}
 */
export const command = (commands) => inOrder(() => post(`${state.stage.route}/commands`, { commands }));

/** Fetches the session's map again, after an edit. */
export const reloadSource = () =>
  inOrder(async () => {
    if (!state.stage.route) return;
    /** @type {MapDocument} */
    const source = await get(`${state.stage.route}/source`, { quiet: true });
    if (JSON.stringify(source) === JSON.stringify(state.source)) return;
    update({ source, floors: await floorsOf(state.stage.route, source) });
  });

const noticeEdit = coalesced(reloadSource);

/**
 * The answer to a request, or nothing if another stage has been opened since it was made.
 * @template Reply
 * @param {Promise<Reply>} request
 */
export async function whileOpen(request) {
  const { stage } = state;
  await request.catch(() => {});
  return stage === state.stage ? request : undefined;
}

/** Leaves the stage, and deletes it if it is a draft. */
export function leave() {
  stopFollowing();
  // If this fails, the draft's idle timeout removes it.
  if (state.stage.kind === "draft") send("DELETE", state.stage.route, { quiet: true }).catch(() => {});
}

/** @param {string} map */
async function startDraft(map) {
  const route = sessionRoute(DRAFT_PREFIX + crypto.getRandomValues(new Uint32Array(1))[0].toString(36));
  /** @type {SessionRequest} */
  const body = { map, clock: "realtime", durable: false, idle_timeout: DRAFT_IDLE_SECONDS };
  await send("PUT", route, { body, quiet: true });
  return route;
}

/**
 * A session outlives the map that it started from, so the map is stored only for a moment.
 * @param {MapDocument} source
 * @returns {Promise<Stage>}
 */
async function draftOf(source) {
  /** @type {MapSummary} */
  const { id, warnings } = await post("v1/maps", source, { quiet: true });
  try {
    return { kind: "draft", route: await startDraft(id), notices: warnings };
  } finally {
    await send("DELETE", mapRoute(id), { quiet: true });
  }
}

/**
 * @param {Stage} stage
 * @param {boolean} isAnotherMap
 */
async function enter(stage, isAnotherMap) {
  const source = await get(`${stage.route}/source`, { quiet: true });
  show(stage, source, await floorsOf(stage.route, source), isAnotherMap);
  if (stage.kind !== "stored") await followStage();
}

/**
 * A map's `walkable`, or the floor that navd has worked out from its meshes.
 * @param {string} route
 * @param {MapDocument} source
 * @returns {Promise<Shape[]>}
 */
async function floorsOf(route, { walkable, meshes = [] }) {
  if (meshes.length === 0) return walkable;
  /** @type {Navmesh} */
  const { polygons, vertices, heights = [] } = await get(`${route}/navmesh`, { quiet: true });
  return polygons.map(({ level, vertices: corners }) => ({
    level,
    polygon: corners.map((corner) => vertices[corner]),
    heights: corners.map((corner) => heights[corner]),
  }));
}

/**
 * @param {Stage} stage
 * @param {MapDocument} source
 * @param {Shape[]} floors
 * @param {boolean} isAnotherMap
 */
function show(stage, source, floors, isAnotherMap) {
  leave();
  const fresh = isAnotherMap ? { opening: state.opening + 1, unsaved: false } : {};
  update({ stage, source, floors, frame: undefined, agents: [], selectedAgent: undefined, ...fresh });
}

async function followStage() {
  const { stage } = state;
  stopFollowing = await follow(
    stage.route,
    (frame, agents) => {
      if (frame.revision !== state.frame?.revision) noticeEdit();
      update({ frame, agents });
    },
    () => reconnectLater(stage),
  );
}

/** @param {Stage} stage */
function reconnectLater(stage) {
  const reconnect = async () => {
    if (stage !== state.stage) return;
    try {
      await get(`${stage.route}?agents=none`, { quiet: true });
      await followStage();
    } catch (error) {
      if (!refusedWith(error, 404)) {
        reconnectLater(stage);
        throw error;
      }
      if (stage.kind === "watched") throw new Error("The session has ended.");
      // The server restarted or the page slept, but the page still holds the edited map.
      await enter({ ...stage, ...(await draftOf(state.source)) }, false);
    }
  };
  setTimeout(() => inOrder(reconnect), RECONNECT_MILLISECONDS);
}
