// The two ends of the path: chosen when a map opens, and then dragged, clicked or typed.

import { camera } from "../camera.js";
import { input, part } from "../dom.js";
import { BADGE_RADIUS, badge, colors, fill, stroke } from "../draw/pen.js";
import { distance, least, minus, plus, ring } from "../geometry.js";
import { floorBounds } from "../items.js";
import { toDecimals } from "../numbers.js";
import { pixelAt, projection } from "../projection.js";
import { joinedTo, samplePlaces } from "../questions.js";
import { hasMeshes, on, state, update } from "../state.js";
import { coalesced } from "../tasks.js";
import { repaint } from "../viewport.js";
import { floorAt } from "./probe.js";

/** @import { Point, SampleQuery } from "navd-api" */
/** @import { Tool } from "../input.js" */
/** @import { Place } from "../state.js" */
/** @import { Layer } from "../viewport.js" */

const FIELDS = ["from", "to"];
const [A, B] = [0, 1];
/** In 3D a badge stands on a pin, so as not to hide its floor. */
const PIN_PIXELS = 26;
const ISLANDS_TRIED = 20;
/** In choosing ends far apart, a climb counts as this many times its height. */
const CLIMB_WEIGHT = 40;

/** True until the user moves an end. */
let areGuessed = true;
let lackFloor = false;
/** In 3D, clicks place the two ends in turn. */
let nextEnd = A;
/** The axis that was up when the ends were chosen. */
let up = state.source.bake?.up;

export const showsPath = () => state.ends !== undefined && (state.mode === "path" || state.mode === "edit");

export function startEnds() {
  FIELDS.forEach((name, end) => {
    const fields = ["x", "y", "height"].map((axis) => input(`${name}-${axis}`));
    for (const field of fields) {
      field.onchange = () => {
        const [x, y, height] = fields.map(({ valueAsNumber }) => valueAsNumber);
        const floor = hasMeshes() && Number.isFinite(height) ? { height } : { level: state.level };
        if (Number.isFinite(x + y)) moveEnd(end, { position: [x, y], ...floor });
      };
    }
  });
  const choose = coalesced(chooseEnds);
  let [opening, meter] = [state.opening, state.source.units_per_meter];
  on(["source", "radius"], () => {
    const { bake, units_per_meter } = state.source;
    if (opening !== state.opening || up !== bake?.up) {
      areGuessed = true;
      setNextEnd(A);
      update({ ends: undefined });
    }
    lackFloor ||= meter !== units_per_meter;
    [opening, up, meter] = [state.opening, bake?.up, units_per_meter];
    if (areGuessed && (lackFloor || !state.ends)) choose();
  });
  on(["ends"], showEnds);
}

/** @type {Tool} */
export const endsTool = {
  grab(at) {
    const end = [B, A].find((end) => showsPath() && distance(badgePixel(end), at) <= BADGE_RADIUS + 4);
    if (end === undefined) return undefined;
    return {
      move(pixel) {
        const place = projection().placeAt(state.space ? plus(pixel, [0, PIN_PIXELS]) : pixel);
        if (place) moveEnd(end, place);
      },
    };
  },
  click(at, shift) {
    if (!showsPath() || state.mode !== "path") return undefined;
    return async () => {
      const place = state.space ? await floorAt(at) : projection().placeAt(at);
      if (!place) return;
      const end = shift ? A : state.space ? nextEnd : B;
      moveEnd(end, place);
      setNextEnd(end === A ? B : A);
    };
  },
};

/** @type {Layer} */
export function drawEnds(pen) {
  if (!showsPath()) return;
  state.ends?.forEach((place, end) => {
    pen.globalAlpha = projection().shows({ ...place, level: levelOf(end) }) ? 1 : 0.4;
    if (state.space) {
      stroke(pen, [[pixelAt(place), badgePixel(end)]], colors.best, 2);
      fill(pen, [ring(pixelAt(place), 3.5, 12)], colors.best);
    }
    badge(pen, badgePixel(end), "AB"[end], colors.best);
  });
}

/** @param {number} end One that is given by height learns its level from the path. */
function levelOf(end) {
  const levels = state.paths.best?.status === "complete" ? state.paths.best.levels : [];
  return levels.at(end === A ? 0 : -1) ?? state.ends?.[end].level;
}

const badgePixel = (/** @type {number} */ end) =>
  minus(pixelAt(state.ends?.[end] ?? { position: [0, 0] }), [0, state.space ? PIN_PIXELS : 0]);

/**
 * @param {number} end
 * @param {Place} place
 */
function moveEnd(end, place) {
  if (!state.ends) return;
  areGuessed = false;
  update({ ends: end === A ? [place, state.ends[B]] : [state.ends[A], place] });
}

/** @param {number} end */
function setNextEnd(end) {
  nextEnd = end;
  part("next-end").textContent = "AB"[end];
}

function showEnds() {
  part("ends").classList.toggle("with-heights", hasMeshes());
  FIELDS.forEach((name, end) => {
    const { position = [], height } = state.ends?.[end] ?? {};
    const values = { x: position[0], y: position[1], height };
    for (const [axis, value] of Object.entries(values)) input(`${name}-${axis}`).value = `${value ?? ""}`;
  });
  repaint();
}

async function chooseEnds() {
  const { stage, scene, source, floors } = state;
  if (!stage.route) return;
  if (!state.ends && scene?.ends) return update({ ends: scene.ends });
  const found = await farApart();
  if (stage !== state.stage || !areGuessed) return;
  lackFloor = !found;
  // With no free ground they still go somewhere, to be dragged once there is some.
  const { min, max } = floorBounds({ source, floors });
  /** @type {(share: number) => Place} */
  const along = (share) => ({
    position: floors.length > 0 ? plus(min, minus(max, min), share) : [0, 0],
    level: state.level,
  });
  const [from, to] = (found ?? [along(0.25), along(0.75)]).map(({ position, level, height }) => ({
    position: camera.tidy(position),
    level,
    height: hasMeshes() && typeof height === "number" ? toDecimals(height, 3) : undefined,
  }));
  update({ ends: [from, to] });
}

/** Two places that are joined and far apart, on a 3D level in height above all. The lower comes first. */
async function farApart() {
  const { level, radius } = state;
  /** @type {(query: SampleQuery) => Promise<Place[]>} */
  const sample = async (query) => (await samplePlaces({ ...(hasMeshes() ? {} : { level }), radius, ...query })) ?? [];
  /** @type {(a: Place, b: Place) => number} */
  const gap = (a, b) =>
    Math.hypot(...camera.offset(a.position, b.position), CLIMB_WEIGHT * ((a.height ?? 0) - (b.height ?? 0)));
  /** @param {Place} seed */
  const pairNear = async (seed) => {
    const places = await sample({ count: 60, ...joinedTo(seed) });
    const farthest = (/** @type {Place} */ origin) => least(places, (place) => -gap(place, origin)) ?? origin;
    return [farthest(seed), farthest(farthest(seed))].sort((a, b) => (a.height ?? 0) - (b.height ?? 0));
  };
  const pairs = await Promise.all((await sample({ count: hasMeshes() ? ISLANDS_TRIED : 1 })).map(pairNear));
  return least(pairs, ([from, to]) => -gap(from, to));
}
