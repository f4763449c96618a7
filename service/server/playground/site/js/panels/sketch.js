// Drawing new obstacles, areas, triggers, waypoints, floors and joins.

import { camera } from "../camera.js";
import { input, onChoice, part } from "../dom.js";
import { colors } from "../draw/pen.js";
import { dashItem, paintItem } from "../draw/shapes.js";
import { applyEdit } from "../editing.js";
import { boundsOf, cornersOf, distance, least, middleOf, nearestOnSegment, sidesOf } from "../geometry.js";
import { freshId } from "../ids.js";
import { cursor } from "../input.js";
import { toDigits } from "../numbers.js";
import { question } from "../questions.js";
import { body, hasMeshes, metres, on, state, update } from "../state.js";
import { repaint } from "../viewport.js";

/** @import { NearestReply, Point } from "navd-api" */
/** @import { Entry } from "../items.js" */
/** @import { Tool } from "../input.js" */
/** @import { Layer } from "../viewport.js" */

/**
 * @typedef {object} Brush
 * @property {Entry["list"] | "walkable"} list
 * @property {number} points How many make one.
 * @property {string} hint
 * @property {(points: Point[]) => Entry["item"]} make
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
      return { circle: { center, radius: toDigits(radius, 3) } };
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
  trigger: {
    list: "triggers",
    points: 2,
    hint: `${BY_CORNERS} It counts the agents who enter.`,
    make: (points) => ({ rect: boundsOf(points) }),
  },
  floor: {
    list: "walkable",
    points: 2,
    hint: `${BY_CORNERS} They snap to the edges of floors. Another level is one that a join can lead to.`,
    make: (points) => ({ rect: boundsOf(points) }),
  },
  join: {
    list: "joins",
    points: 2,
    hint: "Drag along the edge where this level's floor ends and the other's begins. The ends snap to it.",
    make: (points) => ({ points }),
  },
};

let chosen = "select";
/** @type {Point[]} */
let points = [];

const areaType = () => input("area-type").value.trim() || "terrain";
const activeBrush = () => (state.mode === "edit" && state.stage.kind === "draft" ? BRUSHES[chosen] : undefined);
/** A join holds only where floors end exactly on it. */
const snaps = () => chosen === "floor" || chosen === "join";

export function startSketch() {
  const showHint = () => {
    const selecting = "Click a thing to select it, and drag to move it.";
    const hint = BRUSHES[chosen]?.hint ?? selecting;
    part("tool-hint").textContent = state.stage.kind === "draft" ? hint : "This map can only be looked at.";
    part("area-fields").hidden = chosen !== "area";
    part("level-fields").hidden = !snaps();
    part("other-level-name").textContent = chosen === "join" ? "To level" : "On level";
    const others = state.floors.map(({ level = 0 }) => level).filter((level) => level !== state.level);
    const neighbor = least(others, (level) => Math.abs(level - state.level)) ?? state.level + 1;
    input("other-level").valueAsNumber = chosen === "join" ? neighbor : state.level;
    // A 3D level's floors and joins come from its meshes.
    for (const radio of part("tool").querySelectorAll("input"))
      radio.disabled = hasMeshes() && /floor|join/.test(radio.value);
    if (hasMeshes() && snaps()) part("tool").querySelector("input")?.click();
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
  const known = costOf(areaType());
  if (known) input("area-cost").valueAsNumber = known;
}

/** @param {string} type Nothing, where the map has no such terrain. */
function costOf(type) {
  const { costs = {}, areas = [], meshes = [] } = state.source;
  if (Object.hasOwn(costs, type)) return costs[type];
  return [...areas, ...meshes].some((thing) => thing.type === type) ? 1 : undefined;
}

/**
 * A cost belongs to a type, so an area that is to cost more or less than others of its type gets one of its own.
 * @param {string} type
 * @param {number} cost
 * @returns {string}
 */
function typeAt(type, cost) {
  return (costOf(type) ?? cost) === cost ? type : typeAt(`${type}_${cost}`, cost);
}

/** @param {Point} pixel */
function pick(pixel) {
  const rings = snaps() ? state.floors.map(({ polygon, rect }) => polygon ?? (rect ? cornersOf(rect) : [])) : [];
  const point = camera.pick(pixel);
  /** @type {(candidates: Point[]) => Point | undefined} */
  const nearest = (candidates) =>
    least(candidates, (candidate) => {
      const gap = distance(camera.toScreen(candidate), pixel);
      return gap <= CLOSING_PIXELS ? gap : Infinity;
    });
  return (
    nearest(rings.flat()) ?? nearest(rings.flatMap(sidesOf).map(([a, b]) => nearestOnSegment(point, a, b))) ?? point
  );
}

/** @type {Tool} */
export const sketchTool = {
  grab(start) {
    const brush = activeBrush();
    if (brush?.points !== 2) return undefined;
    return {
      move() {
        points = [pick(start)];
      },
      drop: (end) => finish(brush, [start, end].map(pick)),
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
  const item = brush.make([...points, pick(cursor.at)]);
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
  if (!closes) points.push(pick(pixel));
  if (closes ? points.length >= 3 : points.length === brush.points) return finish(brush, points);
  repaint();
}

/**
 * @param {Brush} brush
 * @param {Point[]} corners
 */
async function finish(brush, corners) {
  const [stem, item, { opening }] = [chosen, brush.make(corners), state];
  const [wanted, cost] = [areaType(), input("area-cost").valueAsNumber || 1];
  cancel();
  const floor = await floorFor(brush, middleOf(boundsOf(corners)));
  if (opening !== state.opening) return;
  await applyEdit(() => {
    const placed = { id: freshId(state.source, stem), ...item, ...floor };
    if (brush.list !== "areas") return { put: { [brush.list]: [placed] } };
    const type = typeAt(wanted, cost);
    return { put: { areas: [{ ...placed, type }] }, costs: { [type]: cost } };
  });
  if (brush.list === "walkable" && "level" in floor) update({ level: floor.level });
}

/**
 * The fields that put a new thing on its floor. The levels of a 3D level may be numbered anew, so there it takes heights.
 * @param {Brush} brush
 * @param {Point} point
 */
async function floorFor({ list }, point) {
  const [{ level }, other] = [state, Math.round(input("other-level").valueAsNumber) || 0];
  if (list === "joins") return { from_level: level, to_level: other };
  if (list === "walkable") return { level: other };
  /** @type {NearestReply | undefined} */
  const nearest = hasMeshes() ? await question("nearest", { point, level }) : undefined;
  const height = nearest?.height;
  if (typeof height !== "number") return { level };
  const reach = body().agent_height / 2;
  return list === "waypoints" ? { height } : { span: [height - reach, height + reach] };
}

function cancel() {
  points = [];
  repaint();
}
