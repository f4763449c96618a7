// The flash of each shot, whoever fired it.

import { ring } from "../geometry.js";
import { projection } from "../projection.js";
import { on, state } from "../state.js";
import { animate } from "../viewport.js";
import { pixelOf } from "./agents.js";
import { colors, fill, stroke } from "./pen.js";

/** @import { Event } from "navd-api" */
/** @import { Layer } from "../viewport.js" */

const FLASH_MILLISECONDS = 140;
const MOST_AT_ONCE = 50;

/** @type {Set<Event>} */
const flashes = new Set();

on(["frame"], () => {
  for (const shot of state.frame?.events.filter(({ type }) => type === "shot").slice(-MOST_AT_ONCE) ?? []) {
    flashes.add(shot);
    setTimeout(() => flashes.delete(shot) && animate(), FLASH_MILLISECONDS);
  }
});

/** @type {Layer} */
export function drawShots(pen) {
  for (const { agent, position, height } of flashes) {
    const shooter = state.agents.find(({ id }) => id === agent);
    if (!position || (shooter && !projection().shows(shooter))) continue;
    const end = projection().toScreen(position, height);
    if (shooter) stroke(pen, [[pixelOf(shooter), end]], colors.text, 1.5);
    fill(pen, [ring(end, 3, 8)], colors.text);
  }
}
