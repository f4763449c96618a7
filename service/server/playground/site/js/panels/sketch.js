// Drawing new obstacles, areas and waypoints.

import { camera } from "../camera.js";
import { input, onChoice, part } from "../dom.js";
import { dashItem, paintItem } from "../draw/map.js";
import { colors } from "../draw/pen.js";
import { applyEdit } from "../editing.js";
import { boundsOf, distance } from "../geometry.js";
import { cursor } from "../input.js";
import { freshId } from "../items.js";
import { metres, on, state } from "../state.js";
import { repaint } from "../viewport.js";

/** @import { Point, Shape, Waypoint } from "navd-api" */
/** @import { Tool } from "../input.js" */
/** @import { Layer } from "../viewport.js" */

/**
 * @typedef {object} Brush
 * @property {"obstacles" | "areas" | "waypoints"} list
 * @property {number} points How many make one.
 * @property {string} hint
 * @property {(points: Point[]) => Shape | Waypoint} make
 */

const CLOSING_PIXELS = 8;
const BY_ENDS = "Drag from end to end, or click each end.";
const BY_CORNERS = "Drag from corner to corner, or click each corner.";

/** @type {Record<string, Brush | undefined>} */
const BRUSHES = {
  wall: { list: "obstacles", points: 2, hint: BY_ENDS, make: (points) => ({ line: { points, width: metres(0.5) } }) },
  door: { list: "obstacles", points: 2, hint: BY_ENDS, make: (points) => ({ line: { points, width: metres(0.4) } }) },
  box: { list: "obstacles", points: 2, hint: BY_CORNERS, make: (points) => ({ rect: boundsOf(points) }) },
  pillar: {
    list: "obstacles",
    points: 2,
    hint: "Drag from the centre outwards, or click the centre and the rim.",
    make: ([center, rim]) => {
      const radius = distance(camera.toScreen(center), camera.toScreen(rim)) / camera.scale;
      return { circle: { center, radius: Number(radius.toPrecision(3)) } };
    },
  },
  polygon: {
    list: "obstacles",
    points: Infinity,
    hint: "Click each corner, then the first or the last again.",
    make: (polygon) => ({ polygon }),
  },
  area: {
    list: "areas",
    points: 2,
    hint: `${BY_CORNERS} A cost below 1 makes a road.`,
    make: (points) => ({ type: areaType(), rect: boundsOf(points) }),
  },
  waypoint: { list: "waypoints", points: 1, hint: "Click to place a waypoint.", make: ([position]) => ({ position }) },
};

let chosen = "select";
/** @type {Point[]} */
let points = [];

const areaType = () => input("area-type").value.trim() || "terrain";
const activeBrush = () => (state.mode === "edit" && state.stage.kind === "draft" ? BRUSHES[chosen] : undefined);

export function startSketch() {
  const showHint = () => {
    const selecting = "Click a thing to select it, and drag to move it.";
    const hint = BRUSHES[chosen]?.hint ?? selecting;
    part("tool-hint").textContent = state.stage.kind === "draft" ? hint : "This map can only be looked at.";
    part("area-fields").hidden = chosen !== "area";
    cancel();
  };
  onChoice("tool", (tool) => {
    chosen = tool;
    showHint();
  });
  on(["stage", "mode", "level"], showHint);
  on(["opening"], showAreaCost);
  input("area-type").oninput = showAreaCost;
}

function showAreaCost() {
  const known = new Map(Object.entries(state.source.costs ?? {})).get(areaType());
  if (known) input("area-cost").valueAsNumber = known;
}

/** @type {Tool} */
export const sketchTool = {
  grab(start) {
    const brush = activeBrush();
    if (brush?.points !== 2) return undefined;
    return {
      move() {
        points = [camera.pick(start)];
      },
      drop: (end) =>
        finish(
          brush,
          [start, end].map((pixel) => camera.pick(pixel)),
        ),
    };
  },
  click(at) {
    const brush = activeBrush();
    return brush && (() => addPoint(brush, at));
  },
  key({ key }) {
    if (key !== "Escape" || points.length === 0) return false;
    cancel();
    return true;
  },
};

/** @type {Layer} */
export function drawSketch(pen) {
  const brush = activeBrush();
  if (!brush || points.length === 0) return;
  const item = brush.make([...points, camera.pick(cursor.at)]);
  paintItem(pen, item, `${colors.text}50`);
  dashItem(pen, item, colors.text);
}

/**
 * @param {Brush} brush
 * @param {Point} pixel
 */
function addPoint(brush, pixel) {
  const ends = [...points.slice(0, 1), ...points.slice(-1)];
  const closes = ends.some((point) => distance(camera.toScreen(point), pixel) <= CLOSING_PIXELS);
  if (!closes) points.push(camera.pick(pixel));
  if (closes ? points.length >= 3 : points.length === brush.points) return finish(brush, points);
  repaint();
}

/**
 * @param {Brush} brush
 * @param {Point[]} corners
 */
function finish(brush, corners) {
  const [stem, item] = [chosen, { ...brush.make(corners), level: state.level }];
  const costs = brush.list === "areas" ? { costs: { [areaType()]: input("area-cost").valueAsNumber || 1 } } : {};
  cancel();
  return applyEdit(() => ({ put: { [brush.list]: [{ id: freshId(state.source, stem), ...item }] }, ...costs }));
}

function cancel() {
  points = [];
  repaint();
}
