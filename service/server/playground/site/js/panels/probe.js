// Says why a spot on a 3D level has no floor.

import { part } from "../dom.js";
import { colors, label, stroke } from "../draw/pen.js";
import { plus, ring } from "../geometry.js";
import { figure, toDecimals, toDigits } from "../numbers.js";
import { pixelAt } from "../projection.js";
import { question } from "../questions.js";
import { body, metres, on, state } from "../state.js";
import { repaint } from "../viewport.js";

/** @import { NearestReply, Point } from "navd-api" */
/** @import { Survey } from "../space/survey.js" */
/** @import { Place } from "../state.js" */
/** @import { Layer } from "../viewport.js" */

/** @typedef {{ title: string, detail: string }} Verdict */

/** A click is no more exact than this. */
const NEAR_METRES = 0.03;

/** @type {Verdict & { place: Place } | undefined} */
let shown;

const short = (/** @type {number} */ value) => figure(toDigits(value, 3));

export function startProbe() {
  on(["source", "radius", "mode", "space", "cut"], () => show(undefined));
}

/**
 * The floor under a pixel. Where there is none, this shows why, and gives any that is just beside it.
 * @param {Point} pixel
 * @returns {Promise<Place | undefined>}
 */
export async function floorAt(pixel) {
  const { space, radius } = state;
  const [place, survey] = [space?.placeAt(pixel), space?.surveyAt(pixel)];
  show(undefined);
  if (!place || !survey) return undefined;
  const obstacle = space?.thingAt(pixel).obstacle;
  /** @type {(radius: number, snap: number) => Promise<NearestReply | undefined>} */
  const floorWithin = async (radius, snap) => {
    /** @type {NearestReply | undefined} */
    const floor = await question("nearest", { point: place.position, height: place.height, radius, snap });
    const rise = Math.abs((floor?.height ?? Infinity) - (place.height ?? 0));
    return floor?.point && rise <= body().max_step + (floor.distance ?? 0) + metres(NEAR_METRES) ? floor : undefined;
  };
  const [fitting, bare] = await Promise.all([
    floorWithin(radius, 2 * radius + metres(NEAR_METRES)),
    floorWithin(0, metres(NEAR_METRES)),
  ]);
  if (fitting && (fitting.distance ?? 0) <= metres(NEAR_METRES)) return place;
  const isCovered = obstacle !== undefined && obstacle.enabled !== false;
  const isNarrow = bare !== undefined && survey.slope <= body().max_slope && !isCovered;
  show({ place, ...(isCovered ? COVERED : isNarrow ? tooNarrow() : verdictOn(survey)) });
  if (!isNarrow || !fitting?.point) return undefined;
  const tidy = (/** @type {number} */ value) => toDecimals(value, 3);
  return { position: fitting.point.map(tidy), height: tidy(fitting.height ?? 0) };
}

const COVERED = { title: "An obstacle", detail: "An obstacle stands here, and is never stood on." };

const tooNarrow = () => ({
  title: "Too narrow",
  detail: `There is floor here, but a wall or a ledge is nearer than the radius of ${short(state.radius)}.`,
});

/**
 * @param {Survey & { role?: string }} survey
 * @returns {Verdict}
 */
function verdictOn({ slope, headRoom, isInSolid, looksDown, role }) {
  const { agent_height, max_slope } = body();
  if (isInSolid) return { title: "Inside a solid", detail: "The backs of faces close this spot in." };
  if (role === "obstacle") return COVERED;
  if (slope > max_slope) {
    return { title: "Too steep", detail: `It slopes by ${short(slope)}°, and the agent manages ${short(max_slope)}°.` };
  }
  if (headRoom < agent_height) {
    return {
      title: "Too low",
      detail: `The head room is ${short(headRoom)}, and the agent needs ${short(agent_height)}.`,
    };
  }
  if (looksDown) return { title: "A ceiling", detail: "This face looks down, so it is seen from its back." };
  const orCutOff = state.source.bake?.keep?.length ? ", or cannot be reached from the points in the bake's `keep`" : "";
  return { title: "Too small", detail: `This patch is too small to stand on${orCutOff}.` };
}

/** @param {Verdict & { place: Place } | undefined} verdict */
function show(verdict) {
  shown = verdict;
  part("probe").hidden = !verdict;
  part("probe-title").textContent = verdict?.title ?? "";
  part("probe-detail").textContent = verdict?.detail ?? "";
  repaint();
}

/** @type {Layer} */
export function drawProbe(pen) {
  if (!shown) return;
  const at = pixelAt(shown.place);
  stroke(pen, [ring(at, 7)], colors.void, 5);
  stroke(pen, [ring(at, 7)], colors.danger, 2.5);
  label(pen, plus(at, [0, 19]), shown.title, colors.danger);
}
