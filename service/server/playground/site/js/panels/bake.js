// The body that a 3D level is baked for, and the level's scale.

import { input, select } from "../dom.js";
import { revise } from "../editing.js";
import { toDigits } from "../numbers.js";
import { body, metres, on, state, update } from "../state.js";

/** @import { BakeSettings, Warning } from "navd-api" */
/** @import { Note } from "../state.js" */

/** The sliders' least value, greatest value and step: in metres, but for the slope. */
const RANGES = { agent_height: [0.2, 4, 0.1], max_step: [0, 1.5, 0.05], max_slope: [0, 85, 1] };
const SETTINGS = /** @type {(keyof typeof RANGES)[]} */ (Object.keys(RANGES));

/** Nine digits drop the noise of multiplying decimals. */
const tidy = (/** @type {number} */ value) => toDigits(value, 9);

export function startBake() {
  for (const name of SETTINGS) {
    const [slider, field] = [input(`${name}-slider`), input(name)];
    slider.oninput = () => {
      field.value = slider.value;
    };
    for (const control of [slider, field]) {
      control.onchange = () => orShowAgain(control.value !== "" && rebake({ [name]: control.valueAsNumber }));
    }
  }
  input("meter").onchange = () =>
    orShowAgain(input("meter").valueAsNumber > 0 && rescale(input("meter").valueAsNumber));
  select("up").onchange = () => orShowAgain(setUp(select("up").value === "z" ? "z" : "y"));
  on(["source"], showSettings);
  on(["opening"], () => {
    const note = state.stage.notices.map(remedyFor).find(Boolean);
    if (note && state.stage.kind === "draft") update({ note });
  });
}

/** @param {Promise<unknown> | false} change Where it is none, or fails, the controls go back to the map's values. */
async function orShowAgain(change) {
  try {
    await change;
  } finally {
    showSettings();
  }
}

function showSettings() {
  for (const name of SETTINGS) {
    const [min, max, step] = RANGES[name].map((value) => `${name === "max_slope" ? value : tidy(metres(value))}`);
    const value = `${tidy(body()[name])}`;
    Object.assign(input(`${name}-slider`), { min, max, step, value });
    input(name).value = value;
  }
  input("meter").value = `${metres(1)}`;
  select("up").value = state.source.bake?.up ?? "y";
}

const rebake = (/** @type {BakeSettings} */ settings) =>
  revise((source) => ({ ...source, bake: { ...source.bake, ...settings } }));

/** @param {"y" | "z"} up */
const setUp = (up) => revise((source) => ({ ...source, y_down: up === "y", bake: { ...source.bake, up } }));

/** @param {number} units_per_meter The body keeps its size in metres. */
async function rescale(units_per_meter) {
  const [factor, { radius, opening }] = [units_per_meter / metres(1), state];
  const scaled = (/** @type {number | null | undefined} */ length) => length && tidy(length * factor);
  await revise(({ bake, ...source }) => {
    const sizes = { agent_height: scaled(bake?.agent_height), max_step: scaled(bake?.max_step) };
    return { ...source, units_per_meter, bake: { ...bake, ...sizes } };
  });
  if (opening === state.opening) update({ radius: tidy(radius * factor) });
}

/**
 * Offers what a warning advises.
 * @param {Warning} warning
 * @returns {Note | undefined}
 */
function remedyFor({ code, detail }) {
  if (code === "other_axis_up") {
    const up = state.source.bake?.up === "z" ? "y" : "z";
    return {
      text: "This level seems to lie on its side.",
      remedy: { name: `Take ${up} as up`, apply: () => setUp(up) },
    };
  }
  const advised = Number(detail.match(/([\d.]+)`?$/)?.[1]);
  if (code !== "other_units" || !(advised > 0)) return undefined;
  const text = `This level seems too ${advised < metres(1) ? "small" : "large"} to be in metres.`;
  return { text, remedy: { name: `Take ${advised} units as a metre`, apply: () => rescale(advised) } };
}
