// Opens maps and sessions.
//
// A map is edited and played in a draft: a session that is not durable. Stored maps change only when the user saves,
// and a closed page leaves nothing behind.

import { get, mapRoute, post, refusedWith, send, sessionRoute } from "./api.js";
import { follow } from "./frames.js";
import { state, update } from "./state.js";
import { coalesced, queue } from "./tasks.js";

/** @import { Command, CommandsReply, Frame, MapDocument, MapSummary, SessionRequest, Warning } from "navd-api" */
/** @import { Navmesh, Shape } from "navd-api" */
/** @import { Options } from "./api.js" */
/** @import { Scene } from "./scenes/kit.js" */
/** @import { Origin, Stage } from "./state.js" */

/** @typedef {{ origin?: Origin, scene?: Scene }} Opening Where another map comes from. */

const DRAFT_PREFIX = "playground-";
const DRAFT_IDLE_SECONDS = 60;
const RECONNECT_MILLISECONDS = 1000;
const QUIET = { quiet: true };

const inOrder = queue();
let stopFollowing = () => {};
/** `state.source` is no older than this revision of the session's map. */
let loadedRevision = 0;

/**
 * Opens a stored map: as a draft where the key allows, else to look at.
 * @param {string} id
 * @param {Warning[]} [warnings] Those of an upload, which tell of the file as well as the map.
 */
export const openStored = (id, warnings) =>
  inOrder(async () => {
    /** @type {MapSummary} */
    const summary = await get(mapRoute(id), QUIET);
    const [notices, origin] = [warnings ?? summary.warnings, { id, revision: summary.revision }];
    try {
      await enter({ kind: "draft", route: await startDraft(id), notices }, { origin });
    } catch (error) {
      if (!refusedWith(error, 403)) throw error;
      await enter({ kind: "stored", route: mapRoute(id), notices }, { origin });
    }
  });

export const openScene = (/** @type {Scene} */ scene) =>
  inOrder(async () => enter(await draftOf(await scene.map()), { scene }));

/**
 * Replaces the draft's map, for a change that an edit cannot express. Its agents start afresh.
 * @param {MapDocument} source
 */
export function redraft(source) {
  const { opening } = state;
  return inOrder(async () => {
    if (opening === state.opening) await enter(await draftOf(source));
  });
}

export const watch = (/** @type {string} */ session) => inOrder(() => enter(watched(session), {}));

/**
 * Shows what can be drawn of a map that navd refused.
 * @param {MapDocument} source
 * @param {Warning} fault
 */
export const showRefused = (source, fault) =>
  inOrder(async () => show({ kind: "refused", route: "", notices: [fault] }, source, source.walkable, {}));

/**
 * Applies commands to the draft, in the order given. Gives nothing if the draft has been replaced before their turn.
 * @param {Command[]} commands
 * @param {Options} [options]
 * @returns {Promise<CommandsReply | undefined>}
 */
export function command(commands, options) {
  const { stage } = state;
  return inOrder(async () =>
    stage === state.stage && stage.kind === "draft"
      ? post(`${stage.route}/commands`, { commands }, options)
      : undefined,
  );
}

/** Fetches the session's map again, if it has been edited. */
export const reloadSource = () =>
  inOrder(async () => {
    const { route } = state.stage;
    if (!route) return;
    const { revision } = await frameOf(route);
    if (revision === loadedRevision) return;
    const [source, floors] = await mapOf(route);
    loadedRevision = revision;
    update({ source, floors });
  });

const noticeEdit = coalesced(reloadSource);

/** Leaves the stage, and deletes it if it is a draft. */
export function leave() {
  stopFollowing();
  // If this fails, the draft's idle timeout removes it.
  if (state.stage.kind === "draft") send("DELETE", state.stage.route, QUIET).catch(() => {});
}

/** Takes up the stage again after its stream has closed, and goes on trying until it can. */
export function reconnectLater() {
  const { stage } = state;
  if (stage.kind === "stored" || stage.kind === "refused") return;
  const attempt = async () => {
    if (stage !== state.stage) return;
    try {
      await (stage.session === undefined ? resumeDraft() : resumeWatching(stage.session));
    } catch (error) {
      reconnectLater();
      throw error;
    }
  };
  setTimeout(() => inOrder(attempt), RECONNECT_MILLISECONDS);
}

/** @type {(session: string) => Stage} */
const watched = (session) => ({ kind: "watched", route: sessionRoute(session), session, notices: [] });

/** @type {(route: string) => Promise<Frame>} */
const frameOf = (route) => get(`${route}?agents=none`, QUIET);

const frameIfAny = (/** @type {string} */ route) =>
  frameOf(route).catch((error) => (refusedWith(error, 404) ? undefined : Promise.reject(error)));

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
  const { id, warnings } = await post("v1/maps", source, QUIET);
  try {
    return { kind: "draft", route: await startDraft(id), notices: warnings };
  } finally {
    await send("DELETE", mapRoute(id), QUIET);
  }
}

/**
 * @param {Stage} stage
 * @param {Opening} [opening] None where the map stays the same one.
 */
async function enter(stage, opening) {
  const isSession = stage.kind !== "stored";
  const revision = isSession ? (await frameOf(stage.route)).revision : 0;
  const [source, floors] = await mapOf(stage.route);
  loadedRevision = revision;
  show(stage, source, floors, opening);
  if (isSession) await followStage().catch(reconnectLater);
}

/**
 * A map, with its `walkable` or else the floor that navd has worked out from its meshes.
 * @param {string} route
 * @returns {Promise<[MapDocument, Shape[]]>}
 */
async function mapOf(route) {
  /** @type {MapDocument} */
  const source = await get(`${route}/source`, QUIET);
  source.walkable ??= [];
  if (!source.meshes?.length) return [source, source.walkable];
  /** @type {Navmesh} */
  const { polygons, vertices, heights = [] } = await get(`${route}/navmesh`, QUIET);
  const floors = polygons.map(({ level, vertices: corners }) => ({
    level,
    polygon: corners.map((corner) => vertices[corner]),
    heights: corners.map((corner) => heights[corner]),
  }));
  return [source, floors];
}

/**
 * @param {Stage} stage
 * @param {MapDocument} source
 * @param {Shape[]} floors
 * @param {Opening} [opening]
 */
function show(stage, source, floors, opening) {
  leave();
  const another = { opening: state.opening + 1, unsaved: false, origin: opening?.origin, scene: opening?.scene };
  const dropsGame = !opening && state.played;
  const note = dropsGame ? { text: "That change needed the whole map sent again, so your game has ended." } : undefined;
  const nobody = { frame: undefined, agents: [], selectedAgent: undefined, played: false };
  update({ stage, source, floors, note, connected: true, ...nobody, ...(opening && another) });
}

async function followStage() {
  stopFollowing = await follow(state.stage.route, state.frame, {
    arrived(frame, agents, missed) {
      if (frame.revision > loadedRevision) noticeEdit();
      // An empty world is not drawn again for every frame.
      const isStill = agents.length === 0 && state.agents.length === 0;
      update({ frame, agents: isStill ? state.agents : agents, missed, connected: true });
    },
    closed(isDeleted) {
      if (isDeleted && state.stage.kind === "watched") showEnded();
      else update({ connected: false });
      reconnectLater();
    },
  });
}

function showEnded() {
  if (state.stage.kind === "ended") return;
  const note = { text: "The session has ended. If another is started with its id, that will be shown." };
  update({ stage: { ...state.stage, kind: "ended", route: "" }, agents: [], selectedAgent: undefined, note });
}

async function resumeDraft() {
  if (await frameIfAny(state.stage.route)) return followStage();
  // The server restarted or the page slept, but the page still holds the edited map.
  const hadAgents = state.agents.length > 0;
  await enter({ ...(await draftOf(state.source)), notices: state.stage.notices });
  const text =
    "navd no longer had this page's session, as after a restart. The map is as you left it, but the game was lost.";
  if (hadAgents) update({ note: { text } });
}

/** @param {string} session */
async function resumeWatching(session) {
  const stage = watched(session);
  const [before, now] = [state.frame, await frameIfAny(stage.route)];
  if (!now) {
    showEnded();
    return reconnectLater();
  }
  const wentOn = before && (now.epoch > before.epoch || (now.tick >= before.tick && now.seq >= before.seq));
  if (state.stage.kind === "ended" || !wentOn) return enter(stage, {});
  // A new session of the same id may have run as far as the old, so its revision proves nothing.
  const [source, floors] = await mapOf(stage.route);
  const isSame = JSON.stringify(source) === JSON.stringify(state.source);
  if (!isSame && now.revision <= loadedRevision && now.epoch === before.epoch) return enter(stage, {});
  loadedRevision = now.revision;
  if (!isSame) update({ source, floors });
  await followStage();
}
