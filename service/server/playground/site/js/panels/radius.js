// The agent's radius, on a slider or typed.

import { camera } from "../camera.js";
import { input } from "../dom.js";
import { floorBounds } from "../items.js";
import { toDigits } from "../numbers.js";
import { hasMeshes, metres, on, state, update, usualRadius } from "../state.js";

const SLIDER_METRES = 1.5;
/** A map in pixels may not say how long a metre is, so the slider reaches this share of its shorter side too. */
const SLIDER_SHARE = 1 / 20;

export function startRadius() {
  for (const field of [input("radius-slider"), input("radius")]) {
    field.addEventListener(field.type === "range" ? "input" : "change", () => {
      if (field.valueAsNumber >= 0) update({ radius: field.valueAsNumber });
      showRadius();
    });
  }
  on(["radius", "source"], showRadius);
}

/** A radius that the map has baked ahead, or else for a 3D level the usual one. */
export const firstRadius = () => state.source.radii?.[0] ?? (hasMeshes() ? toDigits(usualRadius(), 2) : 0);

function showRadius() {
  const { min, max } = floorBounds(state);
  const side = hasMeshes() ? 0 : Math.min(...camera.offset(min, max));
  const reach = Math.max(metres(SLIDER_METRES), Number.isFinite(side) ? side * SLIDER_SHARE : 0);
  const step = 10 ** Math.floor(Math.log10(reach / 10));
  Object.assign(input("radius-slider"), { max: `${Math.max(reach, state.radius)}`, step: `${step}` });
  input("radius-slider").value = input("radius").value = `${state.radius}`;
}
