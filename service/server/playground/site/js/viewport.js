// The two canvases: the ground, painted when the map or the camera changes, and the scene that moves over it.

import { camera } from "./camera.js";
import { find, part } from "./dom.js";
import { floorBounds } from "./items.js";
import { state } from "./state.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {(pen: Pen) => void} Layer */

/** Ground that takes longer than this to paint is slid and stretched while the camera moves, and painted after. */
const SLOW_PAINT_MILLISECONDS = 6;
const SETTLE_MILLISECONDS = 150;

const ground = find("ground", HTMLCanvasElement);
export const scene = find("scene", HTMLCanvasElement);

/** @type {{ ground: Layer[], scene: Layer[] }} */
const layers = { ground: [], scene: [] };
let painted = { corner: [0, 0], scale: 1, milliseconds: 0 };
let groundIsStale = false;
let frameIsRequested = false;
let isFitted = true;
let settling = 0;

/** @param {typeof layers} stack The layers of each canvas, the lowest first. */
export function startViewport(stack) {
  Object.assign(layers, stack);
  new ResizeObserver(([{ contentRect }]) => {
    camera.size = [contentRect.width, contentRect.height];
    for (const canvas of [ground, scene]) {
      [canvas.width, canvas.height] = camera.size.map((side) => Math.round(side * devicePixelRatio));
    }
    if (isFitted) fit();
    else repaintGround();
  }).observe(part("viewport"));
}

export function repaint() {
  if (frameIsRequested) return;
  frameIsRequested = true;
  requestAnimationFrame(() => {
    frameIsRequested = false;
    if (groundIsStale) paintGround();
    paint(scene, layers.scene);
  });
}

export function repaintGround() {
  groundIsStale = true;
  repaint();
}

export function fit() {
  camera.fit(state.source, floorBounds({ ...state.source, walkable: state.floors }));
  isFitted = true;
  repaintGround();
}

/** Call after panning or zooming. */
export function cameraMoved() {
  isFitted = false;
  if (painted.milliseconds < SLOW_PAINT_MILLISECONDS) return repaintGround();
  const [x, y] = camera.toScreen(painted.corner);
  ground.style.transform = `translate(${x}px, ${y}px) scale(${camera.scale / painted.scale})`;
  clearTimeout(settling);
  settling = window.setTimeout(repaintGround, SETTLE_MILLISECONDS);
  repaint();
}

function paintGround() {
  const start = performance.now();
  paint(ground, layers.ground);
  ground.style.transform = "";
  groundIsStale = false;
  painted = { corner: camera.toMap([0, 0]), scale: camera.scale, milliseconds: performance.now() - start };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Layer[]} stack
 */
function paint(canvas, stack) {
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";
  for (const layer of stack) {
    pen.save();
    layer(pen);
    pen.restore();
  }
}
