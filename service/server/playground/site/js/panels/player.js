// The player: an agent that the keyboard steers.

import { camera } from "../camera.js";
import { button, part } from "../dom.js";
import { agentAt, middleHeight, pixelOf, pixelRadius } from "../draw/agents.js";
import { colors, label, stroke } from "../draw/pen.js";
import { freePlaces, play } from "../game.js";
import { distance, least, minus, plus, ring, withLength } from "../geometry.js";
import { ARROWS } from "../input.js";
import { figure } from "../numbers.js";
import { floorFields, pixelAt, projection } from "../projection.js";
import { PLAYER } from "../scenes/kit.js";
import { metres, on, onLevel, state, update } from "../state.js";
import { coalesced } from "../tasks.js";
import { cameraMoved, scene } from "../viewport.js";
import { shoot } from "./gun.js";

/** @import { Command, Point } from "navd-api" */
/** @import { Agent } from "../frames.js" */
/** @import { Tool } from "../input.js" */
/** @import { Place } from "../state.js" */
/** @import { Layer } from "../viewport.js" */

const SPEED_METRES = 6;
/** The camera follows a walking player who comes this near to the edge. */
const MARGIN_PIXELS = 60;

/** @type {Record<string, Point | undefined>} By the key's place, so that any layout works. */
const WALK_KEYS = {
  ...ARROWS,
  KeyA: ARROWS.ArrowLeft,
  KeyD: ARROWS.ArrowRight,
  KeyW: ARROWS.ArrowUp,
  KeyS: ARROWS.ArrowDown,
};

/** @type {Set<string>} */
const held = new Set();
/** @type {Agent | undefined} */
let player;
/** @type {Place} */
let draggedTo = { position: [0, 0] };

/** The player, while the user's keys and clicks are its own. */
export const controlled = () => (state.mode === "play" && player?.state !== "dead" ? player : undefined);

const place = coalesced(async () => {
  await play([{ type: "place", agent: PLAYER, level: state.level, ...draggedTo }]);
});

export function startPlayer() {
  button("join").onclick = join;
  scene.addEventListener("keyup", ({ code }) => held.delete(code) && walk());
  scene.addEventListener("blur", () => {
    if (held.size === 0) return;
    held.clear();
    walk();
  });
  on(["agents"], () => {
    const wasShown = player && onLevel(player);
    player = state.stage.kind === "draft" ? state.agents.find(({ id }) => id === PLAYER) : undefined;
    if (player && (wasShown || state.space) && !onLevel(player)) update({ level: player.level });
    part("health").textContent = player ? `Health ${figure(Math.ceil(player.health))}` : "";
    if (player && held.size > 0) keepInView(pixelOf(player));
  });
}

/** @type {Tool} */
export const playerTool = {
  grab(at) {
    const self = controlled();
    if (!self || distance(pixelOf(self), at) > pixelRadius(self) + 5) return undefined;
    return {
      move(to) {
        const { position, height } = projection().placeAt(to) ?? self;
        draggedTo = { position, height };
        return place();
      },
    };
  },
  click(at, shift) {
    const shooter = controlled();
    if (!shooter || shift) return undefined;
    return () => {
      const victim = agentAt(at);
      const aim = victim ?? projection().placeAt(at);
      if (!aim || victim === shooter) return undefined;
      const offset = camera.offset(shooter.position, aim.position);
      // On a 3D level the shot goes to the height of a body that stands there.
      const rise = middleHeight({ height: aim.height ?? shooter.height }) - middleHeight(shooter);
      return shoot(shooter, offset, rise / (Math.hypot(...offset) || 1));
    };
  },
  key({ code, repeat }) {
    const self = controlled();
    if (!self || !(code === "Space" || WALK_KEYS[code])) return false;
    if (repeat) return true;
    if (code === "Space") shoot(self, self.facing, 0);
    else {
      held.add(code);
      walk();
    }
    return true;
  },
};

/** @type {Layer} */
export function drawPlayer(pen) {
  if (!player || !projection().shows(player)) return;
  const [at, radius] = [pixelOf(player), pixelRadius(player) + 4];
  stroke(pen, [ring(at, radius)], colors.text, 2);
  label(pen, plus(at, [0, -radius - 9]), "You", colors.text);
}

/** Puts a new player as far from every other agent as a few tries allow. */
async function join() {
  const safety = (/** @type {Point} */ point) =>
    state.agents.reduce((nearest, { position }) => Math.min(nearest, distance(point, position)), Number.MAX_VALUE);
  const spot = least(await freePlaces(6), ({ position }) => -safety(position));
  if (!spot) return;
  const agent = {
    max_speed: metres(SPEED_METRES),
    ...state.scene?.player,
    id: PLAYER,
    position: spot.position,
    ...floorFields(spot),
  };
  /** @type {Command[]} */
  const leaving = player ? [{ type: "despawn", agent: PLAYER }] : [];
  await play([...leaving, { type: "spawn", agents: [agent] }]);
  keepInView(pixelAt(spot));
}

function walk() {
  const way = [...held].reduce((sum, code) => plus(sum, WALK_KEYS[code] ?? [0, 0]), [0, 0]);
  const velocity = withLength(projection().heading(way), metres(SPEED_METRES));
  /** @type {Command} */
  const steer = { type: "steer", agent: PLAYER, behaviors: [{ type: "velocity", velocity }] };
  return play([held.size > 0 ? steer : { type: "stop", agent: PLAYER }]);
}

/** @param {Point} pixel */
function keepInView(pixel) {
  const inside = pixel.map((value, axis) =>
    Math.min(Math.max(value, MARGIN_PIXELS), camera.size[axis] - MARGIN_PIXELS),
  );
  if ((!state.space && camera.scale <= camera.fitScale) || !(distance(inside, pixel) > 0)) return;
  projection().pan(minus(inside, pixel));
  cameraMoved();
}
