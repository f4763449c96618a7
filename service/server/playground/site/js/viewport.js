// The canvases: the ground, painted when the map or the camera changes, and the scene that moves over it. In 3D the
// view in space takes the ground's place, and the scene holds only marks and labels.

import { camera } from "./camera.js";
import { find, part } from "./dom.js";
import { floorBounds } from "./items.js";
import { on, state } from "./state.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {(pen: Pen) => void} Layer */

/** Ground that takes longer than this to paint is slid and stretched while the camera moves, and painted after. */
const SLOW_PAINT_MILLISECONDS = 6;
const SETTLE_MILLISECONDS = 150;
/** After a frame that takes longer than this, as 3D does with no graphics card, animation rests for as long again. */
const SLOW_FRAME_MILLISECONDS = 50;
const LONGEST_REST_MILLISECONDS = 1000;

const ground = find("ground", HTMLCanvasElement);
export const scene = find("scene", HTMLCanvasElement);

/** @type {{ ground: Layer[], scene: Layer[], overSpace: Layer[] }} */
const layers = { ground: [], scene: [], overSpace: [] };
let painted = { corner: [0, 0], scale: 1, milliseconds: 0 };
let groundIsStale = false;
let frameIsRequested = false;
let isFitted = true;
let settling = 0;
/** @type {Promise<unknown>} */
let rested = Promise.resolve();

/** @param {typeof layers} stack The layers of each canvas, the lowest first. */
export function startViewport(stack) {
  Object.assign(layers, stack);
  camera.size = [scene.clientWidth, scene.clientHeight];
  new ResizeObserver(([{ contentRect }]) => {
    camera.size = [contentRect.width, contentRect.height];
    for (const canvas of [ground, scene]) {
      [canvas.width, canvas.height] = camera.size.map((side) => Math.round(side * devicePixelRatio));
    }
    if (isFitted) fit();
    else repaintGround();
  }).observe(part("viewport"));
  on(["space"], () => {
    ground.hidden = state.space !== undefined;
    part("space").hidden = !state.space;
    repaintGround();
  });
}

export function repaint() {
  if (frameIsRequested) return;
  frameIsRequested = true;
  requestAnimationFrame(() => {
    frameIsRequested = false;
    rested = restIfSlow();
    if (state.space) state.space.render();
    else if (groundIsStale) paintGround();
    paint(scene, state.space ? layers.overSpace : layers.scene);
  });
}

/** Repaints for something that moves by itself, which must leave time for the user's acts and for replies. */
export async function animate() {
  await rested;
  repaint();
}

async function restIfSlow() {
  const pause = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const start = performance.now();
  // A timer runs only once the browser has finished with the frame.
  await pause();
  const took = performance.now() - start;
  if (took > SLOW_FRAME_MILLISECONDS) await pause(Math.min(took, LONGEST_REST_MILLISECONDS));
}

export function repaintGround() {
  groundIsStale = true;
  repaint();
}

export function fit() {
  camera.fit(state.source, floorBounds(state));
  state.space?.fit();
  isFitted = true;
  repaintGround();
}

/** Call after panning or zooming. */
export function cameraMoved() {
  isFitted = false;
  if (state.space) return repaint();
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
