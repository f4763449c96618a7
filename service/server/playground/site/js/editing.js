// Changes to the draft's map, and undoing them.

import { during } from "./api.js";
import { command, redraft, reloadSource } from "./stage.js";
import { on, state, update } from "./state.js";
import { queue } from "./tasks.js";

/** @import { MapDocument, MapEdit } from "navd-api" */
/** @import { Entry } from "./items.js" */

const UNDO_DEPTH = 50;

const inOrder = queue();
/** @type {MapDocument[]} */
let history = [];
on(["opening"], () => {
  history = [];
});

export const canUndo = () => history.length > 0;

export const undo = () =>
  inTurn("Nothing was undone", async () => {
    const source = history.at(-1);
    if (source) await withHistory(history.slice(0, -1), () => redraft(source));
  });

/** @param {() => MapEdit} edit Called once the changes before it are in `state.source`. */
export const applyEdit = (edit) =>
  undoably(async () => {
    const reply = await command([{ type: "edit_map", ...edit() }]);
    const rejection = reply?.events.find(({ type }) => type === "command_rejected");
    if (!reply || rejection) throw new Error(rejection?.detail ?? "its session was replaced meanwhile");
    await reloadSource();
  });

/**
 * Makes a change that an edit cannot express, by sending the whole map again.
 * @param {(source: MapDocument) => MapDocument} change
 */
export const revise = (change) => undoably(() => redraft(change(state.source)));

/**
 * Starts a new session, on a map whose change is not the user's work.
 * @param {(source: MapDocument) => MapDocument} change
 */
export const startAgain = (change) => inTurn("It was not restarted", () => redraft(change(state.source)));

/**
 * Replaces a thing, or removes it. An edit names things by id, so for one that has none the whole map is sent again.
 * @param {Entry} entry
 * @param {Entry["item"]} [replacement]
 */
export function replace({ list, item }, replacement) {
  const { id } = item;
  if (id) return applyEdit(() => (replacement ? { put: { [list]: [replacement] } } : { remove: [id] }));
  return revise((source) => {
    const items = /** @type {unknown[]} */ (source[list]);
    const index = items.findIndex((other) => JSON.stringify(other) === JSON.stringify(item));
    if (index < 0) throw new Error("that shape has changed meanwhile");
    return { ...source, [list]: items.toSpliced(index, 1, ...(replacement ? [replacement] : [])) };
  });
}

/** @type {(id: string, enabled: boolean) => Promise<void>} */
export const setEnabled = (id, enabled) => applyEdit(() => (enabled ? { enable: [id] } : { disable: [id] }));

/** @param {Entry} entry */
export function toggle(entry) {
  const { id, enabled = true } = entry.item;
  return id ? setEnabled(id, !enabled) : replace(entry, { ...entry.item, enabled: !enabled });
}

/** @param {() => Promise<void>} change */
const undoably = (change) =>
  inTurn("The map was not changed", () => withHistory([...history, state.source].slice(-UNDO_DEPTH), change));

/**
 * Runs a task after those before it, unless another map has been opened by then.
 * @param {string} failure
 * @param {() => Promise<void>} task
 */
function inTurn(failure, task) {
  const { opening } = state;
  const isOpen = () => opening === state.opening;
  return inOrder(async () => {
    if (isOpen()) await task().catch((error) => isOpen() && during(failure)(error));
  });
}

/**
 * @param {MapDocument[]} after What can be undone once the change is made.
 * @param {() => Promise<void>} change
 */
async function withHistory(after, change) {
  const [before, { opening }] = [history, state];
  // Noted first, so that those who hear of the change know what can be undone.
  history = after;
  try {
    await change();
  } catch (error) {
    if (opening === state.opening) history = before;
    throw error;
  }
  if (opening === state.opening) update({ unsaved: true });
}
