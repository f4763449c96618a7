// The pointer and the keyboard on the map. Each act is offered to the tools in turn, and else moves the camera.

import { camera } from "./camera.js";
import { colors, stroke } from "./draw/pen.js";
import { distance, minus, plus } from "./geometry.js";
import { projection } from "./projection.js";
import { state } from "./state.js";
import { cameraMoved, fit, repaint, scene } from "./viewport.js";

/** @import { Point } from "navd-api" */
/** @import { Layer } from "./viewport.js" */

/**
 * A way of acting on the map. All points are pixels.
 * @typedef {object} Tool
 * @property {(at: Point) => Drag | undefined} [grab] What a drag from here would do. Changes nothing.
 * @property {(at: Point, shift: boolean) => (() => unknown) | undefined} [click] What a click here would do.
 * @property {(event: KeyboardEvent) => boolean} [key] True where it used the key.
 */

/** @typedef {{ move: (to: Point) => unknown, drop?: (at: Point) => unknown }} Drag */

/** @type {Record<string, Point | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
export const ZOOM_STEP = 1.4;
const PAN_PIXELS = 16;
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 4;

/** Where the pointer is, or the crosshair when the keyboard was used last. */
export const cursor = { at: [0, 0], byKeyboard: false };

/** @param {Tool[]} tools The first to want an act gets it. */
export function startInput(tools) {
  /** @type {<T>(offer: (tool: Tool) => T | undefined) => T | undefined} */
  const first = (offer) =>
    tools.reduce((taken, tool) => taken ?? offer(tool), /** @type {ReturnType<typeof offer>} */ (undefined));
  const click = (/** @type {Point} */ at, /** @type {boolean} */ shift) => first((tool) => tool.click?.(at, shift))?.();
  listenToPointers((at) => first((tool) => tool.grab?.(at)), click);

  scene.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (tools.some((tool) => tool.key?.(event))) return event.preventDefault();
    const arrow = ARROWS[event.key];
    if (arrow) slide(plus([0, 0], arrow, -PAN_PIXELS), event.shiftKey);
    else if (event.key === "+" || event.key === "=") zoom(ZOOM_STEP);
    else if (event.key === "-") zoom(1 / ZOOM_STEP);
    else if (event.key === "0") fit();
    else if (event.key === "Enter") click(camera.middle(), event.shiftKey);
    else return;
    event.preventDefault();
    aim(camera.middle(), true);
  });
  scene.addEventListener("keyup", ({ key }) => key === "Tab" && aim(camera.middle(), true));
  scene.addEventListener("blur", () => aim(cursor.at, false));
}

/** @param {number} factor */
export function zoom(factor, about = camera.middle()) {
  projection().zoom(factor, about);
  cameraMoved();
}

/** @type {Layer} */
export function drawCrosshair(pen) {
  if (!cursor.byKeyboard) return;
  const arms = Object.values(ARROWS).map((way = [0, 0]) => [4, 12].map((far) => plus(camera.middle(), way, far)));
  stroke(pen, arms, colors.text, 1.5);
}

/**
 * @param {(at: Point) => Drag | undefined} grab
 * @param {(at: Point, shift: boolean) => unknown} click
 */
function listenToPointers(grab, click) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** @type {{ start: Point, drag?: Drag, moved: boolean, pans: boolean } | undefined} */
  let press;
  const pixel = (/** @type {MouseEvent} */ event) => [event.offsetX, event.offsetY];

  scene.addEventListener("pointerdown", (event) => {
    scene.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel(event));
    // A second finger or another button only moves the camera.
    const acts = pressed.size === 1 && event.button === 0;
    press = {
      start: pixel(event),
      drag: acts ? grab(pixel(event)) : undefined,
      moved: !acts,
      pans: !acts || event.shiftKey,
    };
  });
  scene.addEventListener("pointermove", (event) => {
    const [at, before] = [pixel(event), pressed.get(event.pointerId)];
    aim(at, false);
    if (!press || !before) {
      scene.style.cursor = grab(at) ? "crosshair" : "";
      return;
    }
    press.moved ||= distance(at, press.start) >= DRAG_PIXELS;
    if (!press.moved) return;
    pressed.set(event.pointerId, at);
    const other = [...pressed.values()].find((point) => point !== at);
    if (other) {
      const middle = plus(other, minus(at, other), 0.5);
      slide(plus([0, 0], minus(at, before), 0.5), true);
      zoom(distance(at, other) / distance(before, other) || 1, middle);
    } else if (press.drag) press.drag.move(at);
    else slide(minus(at, before), press.pans);
  });
  scene.addEventListener("contextmenu", (event) => event.preventDefault());
  scene.addEventListener("pointerup", (event) => {
    if (press?.moved) press.drag?.drop?.(pixel(event));
    else if (press) click(pixel(event), event.shiftKey);
  });
  scene.addEventListener("lostpointercapture", (event) => {
    pressed.delete(event.pointerId);
    if (pressed.size === 0) press = undefined;
  });
  scene.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoom(ZOOM_STEP ** (-event.deltaY / 150), pixel(event));
    },
    { passive: false },
  );
}

/**
 * @param {Point} pixels
 * @param {boolean} pans In 3D, false orbits.
 */
function slide(pixels, pans) {
  if (state.space && !pans) state.space.orbit(pixels);
  else projection().pan(pixels);
  cameraMoved();
}

/**
 * @param {Point} at
 * @param {boolean} byKeyboard
 */
function aim(at, byKeyboard) {
  Object.assign(cursor, { at, byKeyboard });
  repaint();
}
