import type { AgentState, Point } from "./generated/types.js";

/** A move is a teleport where it is longer than twice the agent's speed would explain, by this many of its radii. */
const TELEPORT_RADII = 4;

/** Whether an agent was put in another place, and did not travel there in so many seconds. */
export function teleported(from: AgentState, to: AgentState, seconds: number): boolean {
  const rise = (to.height ?? 0) - (from.height ?? 0);
  const distance = length(to.position[0] - from.position[0], to.position[1] - from.position[1], rise);
  const speed = Math.max(length(...from.velocity), length(...to.velocity));
  return distance > 2 * speed * seconds + TELEPORT_RADII * to.radius;
}

/** An agent at a share of the way between two of its states. What cannot be blended is that of the first. */
export function blend(from: AgentState, to: AgentState, share: number): AgentState {
  const mix = (start: number, end: number) => start + (end - start) * share;
  const mixPoints = (start: Point, end: Point): Point => [mix(start[0], end[0]), mix(start[1], end[1])];
  return {
    ...from,
    position: mixPoints(from.position, to.position),
    velocity: mixPoints(from.velocity, to.velocity),
    facing: turn(from.facing, to.facing, share),
    height: typeof from.height === "number" ? mix(from.height, to.height ?? from.height) : from.height,
  };
}

/** Turns the short way round, at an even rate. */
function turn([x, y]: Point, [toX, toY]: Point, share: number): Point {
  const angle = share * Math.atan2(x * toY - y * toX, x * toX + y * toY);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** `Math.hypot` is several times slower. */
function length(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}
