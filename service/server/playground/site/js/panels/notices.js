// A file's warnings and faults, listed and at their places on the map.

import { camera } from "../camera.js";
import { make, part } from "../dom.js";
import { badge, colors, stroke } from "../draw/pen.js";
import { minus, plus, ring } from "../geometry.js";
import { placeOf } from "../items.js";
import { figure } from "../numbers.js";
import { on, onLevel, state, update } from "../state.js";
import { cameraMoved } from "../viewport.js";

/** @import { Warning } from "navd-api" */
/** @import { Layer } from "../viewport.js" */

const MOST_NOTICES = 99;

/** @type {ReturnType<typeof placeOf>[]} */
let places = [];

export function startNotices() {
  on(["stage"], () => {
    const { notices } = state.stage;
    const shown = notices.slice(0, MOST_NOTICES);
    places = shown.map(({ pointer }) => placeOf(state.source, pointer));
    const rest =
      notices.length > shown.length ? [make("li", {}, `and ${figure(notices.length - shown.length)} more`)] : [];
    part("notice-list").replaceChildren(...shown.map(listItem), ...rest);
    part("notices").hidden = notices.length === 0;
  });
}

/** @type {Layer} */
export function drawNotices(pen) {
  const color = state.stage.kind === "refused" ? colors.danger : colors.door;
  places.forEach((place, index) => {
    if (!place || !onLevel(place)) return;
    const at = camera.toScreen(place.position);
    stroke(pen, [ring(at, 14)], color, 2);
    badge(pen, plus(at, [16, -16]), `${index + 1}`, color);
  });
}

/**
 * @param {Warning} notice
 * @param {number} index
 */
function listItem({ detail, pointer }, index) {
  const goThere = () => {
    const place = places[index];
    if (!place) return;
    camera.center = place.position;
    state.space?.pan(minus(camera.middle(), state.space.toScreen(place.position)));
    update({ level: place.level });
    cameraMoved();
  };
  const title = make("b", {}, `${index + 1}. ${state.stage.kind === "refused" ? "Error" : "Warning"}: `);
  const where = make("div", { className: "hint" }, pointer);
  return make("li", {}, make("button", { type: "button", onclick: goThere }, title, detail, where));
}
