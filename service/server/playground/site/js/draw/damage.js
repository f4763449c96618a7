// Obstacles that can be broken, and what is left of their health.

import { plus } from "../geometry.js";
import { middleOfItem } from "../items.js";
import { projection } from "../projection.js";
import { onLevel, state } from "../state.js";
import { colors, stroke } from "./pen.js";
import { dashItem, paintItem } from "./shapes.js";

/** @import { Shape } from "navd-api" */
/** @import { Layer } from "../viewport.js" */

const BAR_PIXELS = 26;

/**
 * The share of an obstacle's health that it has left, which is 0 for any that is disabled.
 * @param {Shape} obstacle
 */
export function soundness({ id, health, enabled }) {
  if (enabled === false) return 0;
  const left = health ? state.frame?.obstacles?.find((damaged) => damaged.id === id)?.health : undefined;
  return health && left !== undefined ? left / health : 1;
}

const breakable = () => state.source.obstacles?.filter(({ health }) => health) ?? [];

/** @type {Layer} */
export function drawBreakable(pen) {
  for (const obstacle of breakable().filter(onLevel)) {
    if (soundness(obstacle) > 0) paintItem(pen, obstacle, colors.boards);
    else dashItem(pen, obstacle, `${colors.boards}80`);
  }
}

/** @type {Layer} */
export function drawHealthBars(pen) {
  for (const obstacle of breakable()) {
    const share = soundness(obstacle);
    if (share <= 0 || share >= 1 || !(state.space || onLevel(obstacle))) continue;
    const middle = projection().toScreen(middleOfItem(obstacle), state.space?.footOf(obstacle));
    const start = plus(middle, [-BAR_PIXELS / 2, -14]);
    const bar = (/** @type {number} */ filled) => [[start, plus(start, [BAR_PIXELS, 0], filled)]];
    stroke(pen, bar(1), colors.void, 7);
    stroke(pen, bar(1), colors.fence, 4);
    stroke(pen, bar(share), share > 0.35 ? colors.boards : colors.danger, 4);
  }
}
