// Triggers, each with the number of agents that have entered or crossed it.

import { boundsOf, middleOf, plus } from "../geometry.js";
import { nameOf, pointsIn } from "../items.js";
import { figure } from "../numbers.js";
import { projection } from "../projection.js";
import { on, onLevel, state } from "../state.js";
import { colors, label } from "./pen.js";
import { dashItem, paintItem } from "./shapes.js";

/** @import { Layer } from "../viewport.js" */

/** With more triggers, their names would hide the map. */
const MOST_NAMES = 40;

/** @type {Map<unknown, number>} */
const counts = new Map();

on(["frame"], () => {
  if (!state.frame) counts.clear();
  for (const { type, trigger } of state.frame?.events ?? []) {
    if (type === "entered" || type === "crossed") counts.set(trigger, (counts.get(trigger) ?? 0) + 1);
  }
});

/** @type {Layer} */
export function drawTriggers(pen) {
  for (const trigger of state.source.triggers?.filter(onLevel) ?? []) {
    if (trigger.enabled !== false) paintItem(pen, trigger, `${colors.trigger}20`);
    dashItem(pen, trigger, trigger.enabled === false ? colors.obstacle : colors.trigger);
  }
}

/** @type {Layer} */
export function drawTriggerCounts(pen) {
  const shown = state.source.triggers?.filter((trigger) => state.space || onLevel(trigger)) ?? [];
  for (const trigger of shown.length <= MOST_NAMES ? shown : []) {
    const height = state.space?.footOf(trigger);
    const bounds = boundsOf(pointsIn(trigger).map((point) => projection().toScreen(point, height)));
    const count = counts.get(trigger.id);
    const text = `${nameOf(trigger) ?? "trigger"}${count ? `: ${figure(count)}` : ""}`;
    label(pen, plus([middleOf(bounds)[0], bounds.min[1]], [0, -10]), text, colors.trigger);
  }
}
