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
 * @property {number} [height]
 * @property {boolean} stunned
 * @property {string} state
 * @property {string} team
 * @property {number} health
 * @property {number} radius
 */

export const FRAMES_A_SECOND = 30;

/**
 * @typedef {object} Reader
 * @property {(frame: Frame, agents: Agent[], missed: number) => void} arrived
 * @property {(isDeleted: boolean) => void} closed
 */

/**
 * Follows a session until the function that this gives is called, or the stream ends.
 * @param {string} route
 * @param {Frame | undefined} last The events since this frame come first.
 * @param {Reader} reader
 */
export async function follow(route, last, { arrived, closed }) {
  const resume = last ? `&after=${last.seq}&epoch=${last.epoch}` : "";
  const url = address(`${route}/stream?packed=true&rate=${FRAMES_A_SECOND}${resume}`);
  url.protocol = url.protocol.replace("http", "ws");
  if (hasKey()) {
    /** @type {Ticket} */
    const { ticket } = await post(`${route}/tickets`, undefined, { quiet: true });
    url.searchParams.set("ticket", ticket);
  }
  const socket = new WebSocket(url);
  /** @type {string[]} */
  let ids = [];
  let [missed, isDeleted] = [0, false];
  socket.onmessage = ({ data }) => {
    /** @type {ServerMessage} */
    const message = JSON.parse(data);
    if (message.type === "gap") missed += message.missed;
    if (message.type === "end") isDeleted = message.reason === "deleted";
    if (message.type !== "frame" || !message.packed) return;
    ids = message.packed.ids ?? ids;
    arrived(message, unpack(message.packed, ids), missed);
    missed = 0;
  };
  socket.onclose = () => closed(isDeleted);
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
    height: "height" in column ? cell(row, column.height) : undefined,
    stunned: "stunned" in column && cell(row, column.stunned) > 0,
    state: states[cell(row, column.state)],
    team: teams[cell(row, column.team)],
    health: cell(row, column.health),
    radius: cell(row, column.radius),
  }));
}
