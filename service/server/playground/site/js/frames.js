// A session's stream of frames.

import { address, hasKey, post } from "./api.js";

/** @import { Frame, PackedAgents, Point, ServerMessage, Ticket } from "navd-api" */

/**
 * One row of a packed frame.
 * @typedef {object} Agent
 * @property {string} id
 * @property {Point} position
 * @property {Point} velocity
 * @property {Point} facing
 * @property {number} level
 * @property {string} state
 * @property {string} team
 * @property {number} health
 * @property {number} radius
 */

export const FRAMES_A_SECOND = 30;

/**
 * Follows a session until the function that this gives is called, or the stream ends.
 * @param {string} route
 * @param {(frame: Frame, agents: Agent[]) => void} arrived
 * @param {() => void} ended
 */
export async function follow(route, arrived, ended) {
  const url = address(`${route}/stream?packed=true&rate=${FRAMES_A_SECOND}`);
  url.protocol = url.protocol.replace("http", "ws");
  if (hasKey()) {
    /** @type {Ticket} */
    const { ticket } = await post(`${route}/tickets`, undefined, { quiet: true });
    url.searchParams.set("ticket", ticket);
  }
  const socket = new WebSocket(url);
  /** @type {string[]} */
  let ids = [];
  socket.onmessage = ({ data }) => {
    /** @type {ServerMessage} */
    const message = JSON.parse(data);
    if (message.type !== "frame" || !message.packed) return;
    ids = message.packed.ids ?? ids;
    arrived(message, unpack(message.packed, ids));
  };
  socket.onclose = ended;
  return () => {
    socket.onmessage = socket.onclose = null;
    socket.close();
  };
}

/**
 * @param {PackedAgents} packed
 * @param {string[]} ids
 * @returns {Agent[]}
 */
function unpack({ data, fields, origin, states, teams }, ids) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const table = new DataView(bytes.buffer);
  const column = Object.fromEntries(fields.map((name, index) => [name, index]));
  const cell = (/** @type {number} */ row, /** @type {number} */ index) =>
    table.getFloat32(4 * (row * fields.length + index), true);
  return ids.map((id, row) => ({
    id,
    position: [origin[0] + cell(row, column.x), origin[1] + cell(row, column.y)],
    velocity: [cell(row, column.velocity_x), cell(row, column.velocity_y)],
    facing: [cell(row, column.facing_x), cell(row, column.facing_y)],
    level: cell(row, column.level),
    state: states[cell(row, column.state)],
    team: teams[cell(row, column.team)],
    health: cell(row, column.health),
    radius: cell(row, column.radius),
  }));
}
