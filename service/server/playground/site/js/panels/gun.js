// The player's gun: a noise, a shot, and a knock for whoever survives it.

import { camera } from "../camera.js";
import { middleHeight } from "../draw/agents.js";
import { play } from "../game.js";
import { withLength } from "../geometry.js";
import { floorFields } from "../projection.js";
import { PLAYER } from "../scenes/kit.js";
import { command } from "../stage.js";
import { hasMeshes, metres } from "../state.js";

/** @import { Point } from "navd-api" */
/** @import { Agent } from "../frames.js" */

const GUN = { rangeMetres: 40, damage: 50, knockMetres: 6, noiseMetres: 20 };

/**
 * @param {Agent} shooter
 * @param {Point} way
 * @param {number} gradient The shot's rise for each unit of length.
 */
export async function shoot(shooter, way, gradient) {
  const [{ position }, range] = [shooter, metres(GUN.rangeMetres)];
  const to = camera.step(position, withLength(way, range));
  const heights = hasMeshes() && {
    from_height: middleHeight(shooter),
    to_height: middleHeight(shooter) + gradient * range,
  };
  const reply = await play([
    { type: "noise", position, ...floorFields(shooter), range: metres(GUN.noiseMetres) },
    { type: "shoot", from: position, to, ...heights, by: PLAYER, damage: GUN.damage },
  ]);
  const victim = reply?.events.find(({ type, health }) => type === "damaged" && health)?.agent;
  const velocity = withLength(way, metres(GUN.knockMetres));
  if (victim) await command([{ type: "push", agent: victim, velocity }], { quiet: true });
}
