// The player: an agent that the keyboard steers, and its gun.

import { post } from "../api.js";
import { camera } from "../camera.js";
import { button, figure, part } from "../dom.js";
import { agentAt, pixelOf, pixelRadius } from "../draw/agents.js";
import { colors, label, onScreen, ring, stroke } from "../draw/pen.js";
import { distance, least, minus, plus, withLength } from "../geometry.js";
import { ARROWS } from "../input.js";
import { PLAYER } from "../scenes.js";
import { command } from "../stage.js";
import { metres, on, onLevel, state, update } from "../state.js";
import { coalesced } from "../tasks.js";
import { cameraMoved, repaint, scene } from "../viewport.js";
import { freePlaces } from "./play.js";

/** @import { Command, Point, RaycastReply } from "navd-api" */
/** @import { Agent } from "../frames.js" */
/** @import { Tool } from "../input.js" */
/** @import { Layer } from "../viewport.js" */

const SPEED_METRES = 6;
const GUN = { rangeMetres: 40, damage: 50, knockMetres: 6, noiseMetres: 20, forgivenessMetres: 0.4 };
const FLASH_MILLISECONDS = 120;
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
/** @type {Point[] | undefined} */
let shot;
let draggedTo = [0, 0];

const controlled = () => (state.mode === "play" && player?.state !== "dead" ? player : undefined);
const place = coalesced(async () => {
  await command([{ type: "place", agent: PLAYER, position: draggedTo, level: state.level }]);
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
    if (wasShown && player && !onLevel(player)) update({ level: player.level });
    part("health").textContent = player ? `Health ${figure(Math.ceil(player.health))}` : "";
    if (player && held.size > 0) keepInView(pixelOf(player));
  });
}

/** @type {Tool} */
export const playerTool = {
  grab(at) {
    if (!controlled() || agentAt(at) !== player) return undefined;
    return {
      move(to) {
        draggedTo = camera.pick(to);
        return place();
      },
    };
  },
  click(at) {
    const shooter = controlled();
    return shooter && (() => shoot(shooter, minus(at, camera.toScreen(shooter.position))));
  },
  key({ code, repeat }) {
    const self = controlled();
    if (!self || !(code === "Space" || WALK_KEYS[code])) return false;
    if (repeat) return true;
    if (code === "Space") shoot(self, camera.turn(self.facing));
    else walk(held.add(code));
    return true;
  },
};

/** @type {Layer} */
export function drawPlayer(pen) {
  if (shot) stroke(pen, [onScreen(shot)], colors.text, 2);
  if (!player || !onLevel(player)) return;
  const [at, radius] = [pixelOf(player), pixelRadius(player) + 4];
  stroke(pen, [ring(at, radius)], colors.text, 2);
  label(pen, plus(at, [0, -radius - 9]), "You", colors.text);
}

/** Puts a new player as far from every other agent as a few tries allow. */
async function join() {
  const safety = (/** @type {Point} */ point) =>
    state.agents.reduce((nearest, { position }) => Math.min(nearest, distance(point, position)), Number.MAX_VALUE);
  const places = await freePlaces(6);
  const position = least(places, (point) => -safety(point)) ?? places[0];
  const agent = { id: PLAYER, position, level: state.level, max_speed: metres(SPEED_METRES) };
  /** @type {Command[]} */
  const leaving = player ? [{ type: "despawn", agent: PLAYER }] : [];
  await command([...leaving, { type: "spawn", agents: [agent] }]);
  keepInView(camera.toScreen(position));
  scene.focus();
}

function walk(keys = held) {
  const way = [...keys].reduce((sum, code) => plus(sum, WALK_KEYS[code] ?? [0, 0]), [0, 0]);
  const velocity = withLength(camera.turn(way), metres(SPEED_METRES));
  /** @type {Command} */
  const steer = { type: "steer", agent: PLAYER, behaviors: [{ type: "velocity", velocity }] };
  return command([keys.size > 0 ? steer : { type: "stop", agent: PLAYER }]);
}

/**
 * navd says how far the shot gets. Whom it hits, and how hard, is the game's affair.
 * @param {Agent} shooter
 * @param {Point} aim A direction on the screen.
 */
async function shoot({ position, level, team }, aim) {
  const pixels = (/** @type {number} */ count) => metres(count) * camera.scale;
  const way = withLength(aim, 1);
  const to = camera.pick(plus(camera.toScreen(position), way, pixels(GUN.rangeMetres)));
  /** @type {RaycastReply} */
  const ray = await post(`${state.stage.route}/raycast`, { from: position, to, from_level: level, mode: "sight" });
  const inReach = state.agents.filter((agent) => agent.level === level || agent.level === ray.level);
  const foes = inReach.filter((agent) => agent.team !== team && agent.state !== "dead");
  const victim = least(foes, (foe) => {
    const [x, y] = minus(camera.toScreen(foe.position), camera.toScreen(position));
    const [along, aside] = [x * way[0] + y * way[1], Math.abs(x * way[1] - y * way[0])];
    const inLine = aside <= foe.radius * camera.scale + pixels(GUN.forgivenessMetres);
    return inLine && along > 0 && along <= ray.distance * camera.scale ? along : Infinity;
  });

  shot = [position, victim?.position ?? ray.point];
  repaint();
  setTimeout(() => {
    shot = undefined;
    repaint();
  }, FLASH_MILLISECONDS);
  /** @type {Command[]} */
  const commands = [{ type: "noise", position, level, range: metres(GUN.noiseMetres) }];
  if (victim) {
    commands.push(
      { type: "push", agent: victim.id, velocity: withLength(camera.turn(way), metres(GUN.knockMetres)) },
      { type: "damage", agent: victim.id, amount: GUN.damage, by: PLAYER },
    );
  }
  await command(commands);
}

/** @param {Point} pixel */
function keepInView(pixel) {
  const inside = pixel.map((value, axis) =>
    Math.min(Math.max(value, MARGIN_PIXELS), camera.size[axis] - MARGIN_PIXELS),
  );
  if (camera.scale <= camera.fitScale || distance(inside, pixel) === 0) return;
  camera.pan(minus(inside, pixel));
  cameraMoved();
}
