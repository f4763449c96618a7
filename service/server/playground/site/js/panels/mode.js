// The tabs, and which controls are on show.

import { onChoice, showChoice } from "../dom.js";
import { hasMeshes, on, state, update } from "../state.js";
import { repaint } from "../viewport.js";

/** @type {(typeof state.mode)[]} */
export const MODES = ["path", "edit", "play", "watch"];

export function startMode() {
  // A browser would put back the values of an earlier visit, and tell the page nothing of it.
  for (const control of document.querySelectorAll("input, select, button")) control.setAttribute("autocomplete", "off");
  onChoice("mode", (/** @type {typeof state.mode} */ mode) => update({ mode }));
  on(["mode", "stage", "space", "graph"], showMode);
  showMode();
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
