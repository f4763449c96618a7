// Colours and simple marks, in pixels.

import { camera } from "../camera.js";
import { ring } from "../geometry.js";

/** @import { Point } from "navd-api" */
/** @import { Pen } from "../viewport.js" */

const theme = getComputedStyle(document.documentElement);
const themed = (/** @type {string} */ name) => theme.getPropertyValue(`--${name}`).trim();

export const colors = {
  void: themed("void"),
  text: themed("text"),
  dim: themed("dim"),
  graph: themed("accent"),
  best: themed("best"),
  astar: themed("astar"),
  danger: themed("danger"),
  floor: "#17222e",
  floorEdge: "#44586e",
  obstacle: "#56677e",
  fence: "#34455a",
  door: "#f09a52",
  link: "#7db8ff",
  boards: "#c9a26b",
  trigger: "#8fd46a",
  level: "#8d96a3",
  reachable: themed("reachable"),
  cutOff: themed("cut-off"),
};

/** A browser takes far longer over one huge path than over its pieces. */
export const PIECES_A_PATH = 64;

export const onScreen = (/** @type {Point[]} */ points) => points.map((point) => camera.toScreen(point));

/**
 * @param {Pen | Path2D} path
 * @param {Point[]} pixels
 */
export function trace(path, pixels) {
  pixels.forEach(([x, y], index) => {
    if (index === 0) path.moveTo(x, y);
    else path.lineTo(x, y);
  });
}

/**
 * Calls `finish` on paths that hold, between them, each of the outlines that is in view.
 * @param {Pen} pen
 * @param {Point[][]} outlines
 * @param {() => void} finish
 */
function inPieces(pen, outlines, finish) {
  const shown = outlines.filter((outline) => camera.mayShow(outline));
  for (let start = 0; start < shown.length; start += PIECES_A_PATH) {
    pen.beginPath();
    for (const outline of shown.slice(start, start + PIECES_A_PATH)) trace(pen, outline);
    finish();
  }
}

/**
 * @param {Pen} pen
 * @param {Point[][]} lines
 * @param {string} color
 * @param {number} width
 * @param {number[]} dashes
 */
export function stroke(pen, lines, color, width, dashes = []) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  inPieces(pen, lines, () => pen.stroke());
  pen.setLineDash([]);
}

/**
 * @param {Pen} pen
 * @param {Point[][]} outlines
 * @param {string} color
 */
export function fill(pen, outlines, color) {
  pen.fillStyle = color;
  inPieces(pen, outlines, () => pen.fill());
}

/**
 * Text that can be read over anything.
 * @param {Pen} pen
 * @param {Point} at
 * @param {string} text
 * @param {string} color
 */
export function label(pen, [x, y], text, color) {
  Object.assign(pen, { font: "11px system-ui", textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { strokeStyle: colors.void, lineWidth: 3, fillStyle: color });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

export const BADGE_RADIUS = 11;

/**
 * A disc with a letter or a number on it.
 * @param {Pen} pen
 * @param {Point} at
 * @param {string} text
 * @param {string} color
 */
export function badge(pen, at, text, color) {
  fill(pen, [ring(at, BADGE_RADIUS + 2)], colors.void);
  fill(pen, [ring(at, BADGE_RADIUS)], color);
  Object.assign(pen, { font: "bold 13px system-ui", textAlign: "center", textBaseline: "middle" });
  pen.fillStyle = colors.void;
  pen.fillText(text, at[0], at[1] + 1);
}
