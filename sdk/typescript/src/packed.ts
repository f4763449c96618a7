import type { AgentState, Frame, PackedAgents } from "./generated/types.js";

/** The agents of a packed frame, as columns with one entry for each. */
export interface UnpackedAgents {
  ids: string[];
  x: Float64Array;
  y: Float64Array;
  velocityX: Float64Array;
  velocityY: Float64Array;
  facingX: Float64Array;
  facingY: Float64Array;
  level: Float64Array;
  /** Only on a map with heights. */
  height?: Float64Array;
  health: Float64Array;
  radius: Float64Array;
  state: string[];
  team: string[];
  /** 1 for those who are, unless the server does not say. */
  stunned?: Float64Array;
}

/** Reads a frame's `packed`. */
export function unpack({ count, ids, fields, origin, states, teams, data }: PackedAgents): UnpackedAgents {
  const text = atob(data);
  const table = new DataView(new ArrayBuffer(text.length));
  for (let at = 0; at < text.length; at++) table.setUint8(at, text.charCodeAt(at));
  const column = (name: string, offset = 0) => {
    const at = fields.indexOf(name);
    return new Float64Array(count).map((_, row) => table.getFloat32(4 * (row * fields.length + at), true) + offset);
  };
  return {
    ids: ids ?? [],
    x: column("x", origin[0]),
    y: column("y", origin[1]),
    velocityX: column("velocity_x"),
    velocityY: column("velocity_y"),
    facingX: column("facing_x"),
    facingY: column("facing_y"),
    level: column("level"),
    ...(fields.includes("height") && { height: column("height") }),
    ...(fields.includes("stunned") && { stunned: column("stunned") }),
    health: column("health"),
    radius: column("radius"),
    state: Array.from(column("state"), (index) => states[index] ?? ""),
    team: Array.from(column("team"), (index) => teams[index] ?? ""),
  };
}

/** Gives a frame's agents as objects, whether or not it is packed. Packed ones lack `target`, `link` and `properties`. */
export function agentsOf({ agents, packed }: Pick<Frame, "agents" | "packed">): AgentState[] {
  if (!packed) return agents;
  if (!packed.ids && packed.count > 0)
    throw new TypeError("the packed frame has no ids: use those of the last that had");
  const table = unpack(packed);
  return table.ids.map((id, row) => {
    const cell = <T>(column: ArrayLike<T>) => column[row] as T;
    return {
      id,
      position: [cell(table.x), cell(table.y)],
      velocity: [cell(table.velocityX), cell(table.velocityY)],
      facing: [cell(table.facingX), cell(table.facingY)],
      level: cell(table.level),
      height: table.height?.[row],
      state: cell(table.state),
      team: cell(table.team),
      health: cell(table.health),
      radius: cell(table.radius),
      stunned: table.stunned?.[row] === 1,
    };
  });
}
