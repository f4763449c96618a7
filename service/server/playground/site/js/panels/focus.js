// Which part of the page has the keyboard.

import { part } from "../dom.js";
import { state } from "../state.js";
import { scene } from "../viewport.js";

/**
 * In Play, a control gives the keyboard back to the map once it is used. Those outside the game's own panel keep it
 * when they are worked by keyboard, as arrows step through their values.
 */
export function startFocus() {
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
