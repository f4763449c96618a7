// The tabs, and which controls are on show and have the keyboard.

import { onChoice, part, showChoice } from "../dom.js";
import { hasMeshes, on, state, update } from "../state.js";
import { repaint, scene } from "../viewport.js";

/** @type {(typeof state.mode)[]} */
export const MODES = ["path", "edit", "play", "watch"];

export function startMode() {
  // A browser would put back the values of an earlier visit, and tell the page nothing of it.
  for (const control of document.querySelectorAll("input, select, button")) control.setAttribute("autocomplete", "off");
  onChoice("mode", (/** @type {typeof state.mode} */ mode) => update({ mode }));
  on(["mode", "stage", "space", "graph"], showMode);
  showMode();
  keepKeysForTheGame();
}

function showMode() {
  showChoice("mode", state.mode);
  const space = state.space !== undefined;
  const holds = { meshes: hasMeshes(), space, plan: !space, tints: space && state.graph === "navmesh" };
  for (const element of document.querySelectorAll("[data-modes], [data-with]")) {
    if (!(element instanceof HTMLElement)) continue;
    const { modes = state.mode, with: needed } = element.dataset;
    element.hidden =
      !modes.split(" ").includes(state.mode) || Object.entries(holds).some(([name, is]) => name === needed && !is);
  }
  for (const controls of document.querySelectorAll("fieldset")) {
    if (controls.dataset.needs === "draft") controls.disabled = state.stage.kind !== "draft";
  }
  repaint();
}

/**
 * In Play, a control gives the keyboard back to the map once it is used. Those outside the game's own panel keep it
 * when they are worked by keyboard, as arrows step through their values.
 */
function keepKeysForTheGame() {
  let byPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => (byPointer = type === "pointerdown"), { capture: true });
  }
  /** @type {(selector: string) => (event: Event) => void} */
  const handBack =
    (selector) =>
    ({ target }) => {
      if (state.mode !== "play" || !(target instanceof Element) || !target.matches(selector)) return;
      if (byPointer || part("game").contains(target)) scene.focus({ preventScroll: true });
    };
  addEventListener("click", handBack("button"));
  addEventListener("change", handBack("select, [type=radio], [type=range]"));
}
