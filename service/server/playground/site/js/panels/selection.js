// Selecting, moving and deleting the things on a map.

import { camera } from "../camera.js";
import { button } from "../dom.js";
import { colors } from "../draw/pen.js";
import { dashItem, paintItem, touches } from "../draw/shapes.js";
import { canUndo, replace, toggle, undo } from "../editing.js";
import { minus, plus } from "../geometry.js";
import { ARROWS } from "../input.js";
import { entries, moved } from "../items.js";
import { toDigits } from "../numbers.js";
import { on, state } from "../state.js";
import { repaint } from "../viewport.js";

/** @import { Point } from "navd-api" */
/** @import { Tool } from "../input.js" */
/** @import { Entry } from "../items.js" */
/** @import { Layer } from "../viewport.js" */

/** @typedef {(entry: Entry) => Promise<void>} Act */

const NUDGE_PIXELS = 8;

/** @type {Entry | undefined} */
let selected;
/** How far the selection has been dragged, in pixels. */
let dragged = [0, 0];
/** True while a change is on its way, as the next must start from its result. */
let busy = false;
/** @type {Act | undefined} The latest change that was asked for meanwhile. */
let waiting;

const isEditing = () => state.mode === "edit" && state.stage.kind === "draft";
const entryAt = (/** @type {Point} */ pixel) => entries(state.source).find(({ item }) => touches(item, pixel));

export function startSelection() {
  button("delete").onclick = remove;
  button("toggle").onclick = () => change(toggle);
  button("undo").onclick = () => {
    choose(undefined);
    return undo().finally(() => choose(selected));
  };
  on(["opening", "mode", "level"], () => choose(undefined));
  on(["source"], () => {
    const { list, index, item } = selected ?? {};
    const same = (/** @type {Entry} */ entry) =>
      entry.list === list && (item?.id ? entry.item.id === item.id : entry.index === index);
    choose(selected && entries(state.source).find(same));
  });
}

/** @type {Tool} */
export const selectTool = {
  grab(start) {
    const entry = isEditing() ? entryAt(start) : undefined;
    if (!entry) return undefined;
    return {
      move(to) {
        pick(entry);
        dragged = minus(to, start);
      },
      drop: (end) => moveBy(minus(end, start)),
    };
  },
  click: (at) => (isEditing() ? () => pick(entryAt(at)) : undefined),
  key({ key, shiftKey }) {
    if (!selected) return false;
    const arrow = shiftKey && ARROWS[key];
    if (arrow) moveBy(plus([0, 0], arrow, NUDGE_PIXELS));
    else if (key === "Delete" || key === "Backspace") remove();
    else if (key === "Escape") choose(undefined);
    else return false;
    return true;
  },
};

/** @type {Layer} */
export function drawSelection(pen) {
  if (!selected) return;
  pen.translate(dragged[0], dragged[1]);
  paintItem(pen, selected.item, `${colors.text}50`);
  dashItem(pen, selected.item, colors.text);
}

/** @param {Entry | undefined} entry */
function choose(entry) {
  selected = entry;
  dragged = [0, 0];
  button("delete").disabled = button("toggle").disabled = !entry;
  button("toggle").textContent = entry?.item.enabled === false ? "Enable" : "Disable";
  button("undo").disabled = !canUndo();
  repaint();
}

/** @param {Entry | undefined} entry The user's choice, which no earlier key was meant for. */
function pick(entry) {
  waiting = undefined;
  choose(entry);
}

/** @param {Act} act */
async function change(act) {
  waiting = busy ? act : undefined;
  if (!selected || busy) return;
  busy = true;
  try {
    await act(selected);
  } finally {
    busy = false;
    choose(selected);
  }
  if (waiting) await change(waiting);
}

/** @param {Point} pixels */
function moveBy(pixels) {
  const offset = camera.tidy(minus(camera.toMap(pixels), camera.toMap([0, 0])));
  // Fifteen digits drop the noise of adding decimals.
  const move = (/** @type {Point} */ point) => plus(point, offset).map((value) => toDigits(value, 15));
  return change((entry) => replace(entry, moved(entry.item, move)));
}

function remove() {
  return change((entry) => {
    choose(undefined);
    return replace(entry);
  });
}
