// Changes to the draft's map, and undoing them.

import { command, redraft, reloadSource } from "./stage.js";
import { on, state, update } from "./state.js";
import { queue } from "./tasks.js";

/** @import { MapDocument, MapEdit, Shape, Waypoint } from "navd-api" */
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
  inOrder(async () => {
    const source = history.pop();
    if (!source) return;
    await redraft(source);
    update({ unsaved: true });
  });

/** @param {() => MapEdit} edit Called once the changes before it are in `state.source`. */
export const applyEdit = (edit) =>
  undoably(async () => {
    const { events } = await command([{ type: "edit_map", ...edit() }]);
    const rejection = events.find(({ type }) => type === "command_rejected");
    if (rejection) throw new Error(rejection.detail ?? "The edit was rejected.");
    await reloadSource();
  });

/**
 * Replaces a thing, or removes it. An edit names things by id, so for one that has none the whole map is sent again.
 * @param {Entry} entry
 * @param {Shape | Waypoint} [replacement]
 */
export function replace({ list, index, item }, replacement) {
  const { id } = item;
  if (id) return applyEdit(() => (replacement ? { put: { [list]: [replacement] } } : { remove: [id] }));
  const items = /** @type {unknown[]} */ (state.source[list]).toSpliced(
    index,
    1,
    ...(replacement ? [replacement] : []),
  );
  return undoably(() => redraft({ ...state.source, [list]: items }));
}

/** @param {Entry} entry */
export function toggle(entry) {
  const { id, enabled = true } = entry.item;
  if (id) return applyEdit(() => (enabled ? { disable: [id] } : { enable: [id] }));
  return replace(entry, { ...entry.item, enabled: !enabled });
}

/** @param {() => Promise<void>} change */
const undoably = (change) =>
  inOrder(async () => {
    const before = history;
    // Noted first, so that those who hear of the change know that it can be undone.
    history = [...history, state.source].slice(-UNDO_DEPTH);
    try {
      await change();
    } catch (error) {
      history = before;
      throw error;
    }
    update({ unsaved: true });
  });
