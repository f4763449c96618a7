// Whether a level is seen in 3D or in plan, and the cut that lets one look inside it.

import { find, input, onChoice, part, showChoice } from "../dom.js";
import { figure, toDigits } from "../numbers.js";
import { body, hasMeshes, on, state, update } from "../state.js";
import { coalesced } from "../tasks.js";
import { repaint } from "../viewport.js";

/** @import { Space } from "../space/space.js" */

const CUT_STEPS = 200;
/** A cut that is made for a floor lies this share of a body above it. */
const CUT_SHARE = 0.9;
const POINTS_TRIED = 8;

let wantsSpace = true;
/** @type {Promise<Space | undefined> | undefined} */
let loading;
/** What the camera was last fitted to. */
let fitted = "";
/** The opening for which the cut has been chosen. */
let cutFor = 0;

export function startDimension() {
  const refresh = coalesced(show);
  onChoice("dimension", (choice) => {
    wantsSpace = choice === "3d";
    return refresh();
  });
  input("cut").oninput = () => {
    const { valueAsNumber, max, step } = input("cut");
    update({ cut: valueAsNumber > Number(max) - Number(step) ? Infinity : valueAsNumber });
  };
  on(["opening"], () => update({ cut: Infinity, space: hasMeshes() ? state.space : undefined }));
  on(["source", "mode"], refresh);
  input("backs").onchange = () => update({ hidesBacks: !input("backs").checked });
  on(["cut", "hidesBacks"], showCut);
  on(["paths"], cutToThePath);
}

async function show() {
  // Shapes are drawn in plan.
  const isWanted = () => wantsSpace && hasMeshes() && state.mode !== "edit" && !state.source.geo_origin;
  if (isWanted()) loading ??= load();
  const loaded = await loading;
  const space = isWanted() ? loaded : undefined;
  const subject = `${state.opening} ${state.source.bake?.up}`;
  if (space && fitted !== subject) {
    fitted = subject;
    space.fit();
    update({ hidesBacks: space.isSeenFromBehind() });
  }
  update({ space });
  showChoice("dimension", space ? "3d" : "plan");
  find("dimension", HTMLFieldSetElement).disabled = state.mode === "edit" || (loading !== undefined && !loaded);
  cutToThePath();
  showCut();
}

async function load() {
  const { Space } = await import("../space/space.js").catch((error) => {
    loading = undefined;
    throw error;
  });
  const canvas = find("space", HTMLCanvasElement);
  try {
    const space = new Space(canvas);
    canvas.addEventListener("webglcontextrestored", () => {
      space.invalidate();
      repaint();
    });
    return space;
  } catch {
    update({ note: { text: "This browser gives the page no WebGL 2, so 3D levels are shown in plan." } });
    return undefined;
  }
}

/** Lifts the roof off a level that has just been opened, if that hides an end of its first path or most of it. */
function cutToThePath() {
  const { space, paths, opening, scene } = state;
  const { points = [], heights = [] } = paths.best ?? {};
  if (!space || points.length === 0 || cutFor === opening || !fitted.startsWith(`${opening} `)) return;
  cutFor = opening;
  const headRoom = body().agent_height * CUT_SHARE;
  const tried = Array.from({ length: POINTS_TRIED }, (_, at) =>
    Math.round((at * (points.length - 1)) / (POINTS_TRIED - 1)),
  );
  const hidden = tried.map((at) => space.hides(points[at], heights[at] + headRoom));
  if (scene || !(hidden[0] || hidden.at(-1) || hidden.filter(Boolean).length >= POINTS_TRIED / 2)) return;
  update({ cut: heights.reduce((a, b) => Math.max(a, b)) + headRoom });
  space.fit();
}

function showCut() {
  if (!state.space) return;
  const [min, max] = state.space.heights();
  input("backs").checked = !state.hidesBacks;
  const isCut = state.cut < max;
  Object.assign(input("cut"), { min, max, step: (max - min) / CUT_STEPS || 1, value: Math.min(state.cut, max) });
  part("cut-value").textContent = input("cut").ariaValueText = isCut ? figure(toDigits(state.cut, 3)) : "none";
  repaint();
}
