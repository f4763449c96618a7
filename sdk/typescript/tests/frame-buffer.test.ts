import assert from "node:assert/strict";
import { test } from "node:test";
import { type AgentState, agentsOf, type Frame, FrameBuffer, type PackedAgents } from "navd-client";

const AT_REST = {
  velocity: [0, 0],
  facing: [1, 0],
  level: 0,
  state: "idle",
  health: 100,
  team: "a",
  radius: 0.4,
} as const;

function agent(id: string, x: number, rest: Partial<AgentState> = {}): AgentState {
  return { ...AT_REST, id, position: [x, 0], ...rest };
}

/** Ticks are 100 ms long. */
function frame(tick: number, agents: AgentState[], rest: Partial<Frame> = {}): Frame {
  const session = { id: "s", epoch: 0, clock: "realtime", tick_rate: 10, hash: "", seq: 0, revision: 0 };
  return { ...session, tick, time: tick / 10, agents, events: [], ...rest };
}

/** The frames arrive on time from 0 ms, and so are due from 200 ms. */
function bufferOf(...frames: Frame[]): FrameBuffer {
  const buffer = new FrameBuffer({ delay: 200 });
  for (const [index, each] of frames.entries()) buffer.push(each, 100 * index);
  return buffer;
}

const rounded = (value: number) => Number(value.toFixed(6)) + 0;
const xs = (buffer: FrameBuffer, now: number) =>
  Object.fromEntries(buffer.sample(now).map(({ id, position }) => [id, rounded(position[0])]));

/** Draws every 10 ms an agent that moves by 1 in a tick, and gives its moves. They are 0.1 at its true speed. */
function film(arrivals: number[], end: number): { moves: number[]; last: number } {
  const buffer = new FrameBuffer({ delay: 200 });
  const seen: number[] = [];
  for (let [now, tick] = [0, 0]; now <= end; now += 10) {
    for (; arrivals[tick] <= now; tick++) buffer.push(frame(tick, [agent("a", tick)]), arrivals[tick]);
    seen.push(xs(buffer, now).a);
  }
  return { moves: seen.slice(1).map((x, index) => rounded(x - seen[index])), last: seen[seen.length - 1] };
}

const ticks = (count: number, arrival: (tick: number) => number) =>
  Array.from({ length: count }, (_, at) => arrival(at));

test("it is empty at first, shows the first frame at once, and never runs past the last", () => {
  assert.deepEqual(new FrameBuffer().sample(0), []);
  const buffer = bufferOf(frame(0, [agent("a", 0)]), frame(1, [agent("a", 1, { velocity: [10, 0] })]));
  assert.deepEqual(
    [100, 200, 225, 300, 9000].map((now) => xs(buffer, now).a),
    [0, 0, 0.25, 1, 1],
  );
});

test("heights and velocities are blended, and all else changes when its frame is due", () => {
  const later = agent("a", 1, { height: 3, velocity: [2, 4], state: "moving", level: 1 });
  const buffer = bufferOf(frame(0, [agent("a", 0, { height: 2 })]), frame(1, [later]));
  assert.deepEqual(buffer.sample(250), [agent("a", 0.5, { height: 2.5, velocity: [1, 2] })]);
  assert.deepEqual(buffer.sample(300), [later]);
});

test("facing turns the short way round, at an even rate, and keeps its length", () => {
  const facing = (degrees: number) =>
    [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)] as const;
  for (const [from, to, quarter] of [
    [170, -150, 180],
    [-170, 150, -180],
    [0, 180, 45],
  ]) {
    const buffer = bufferOf(...[from, to].map((way, tick) => frame(tick, [agent("a", 0, { facing: facing(way) })])));
    assert.deepEqual(buffer.sample(225)[0].facing.map(rounded), facing(quarter).map(rounded));
  }
});

test("agents appear and leave when their frame is due", () => {
  const buffer = bufferOf(frame(0, [agent("old", 0)]), frame(1, [agent("new", 5)]));
  assert.deepEqual([xs(buffer, 299), xs(buffer, 300)], [{ old: 0 }, { new: 5 }]);
});

test("a frame of what changed keeps the others, and drops those that it names", () => {
  const first = frame(0, [agent("still", 0), agent("walker", 1), agent("gone", 2)], { removed: [] });
  const buffer = bufferOf(first, frame(1, [agent("walker", 2)], { removed: [] }), frame(2, [], { removed: ["gone"] }));
  assert.deepEqual(xs(buffer, 250), { still: 0, walker: 1.5, gone: 2 });
  assert.deepEqual(xs(buffer, 400), { still: 0, walker: 2 });
});

test("packed frames give what plain ones do", () => {
  const fields = "x y velocity_x velocity_y facing_x facing_y level state health radius team height stunned".split(" ");
  const packed = (x: number, height: number): PackedAgents => {
    const data = Buffer.from(Float32Array.of(x, 2, 3, 4, 0, 1, 5, 1, 60, 0.5, 0, height, 1).buffer).toString("base64");
    return { count: 1, ids: ["a"], fields, origin: [100, 200], states: ["idle", "chase"], teams: ["z"], data };
  };
  const buffer = bufferOf(frame(0, [], { packed: packed(0, 6) }), frame(1, [], { packed: packed(1, 7) }));
  const motion = { position: [100.5, 202], height: 6.5, velocity: [3, 4], facing: [0, 1], level: 5 };
  const rest = { id: "a", state: "chase", health: 60, radius: 0.5, team: "z", stunned: true };
  assert.deepEqual(buffer.sample(250), [{ ...motion, ...rest }]);
  assert.throws(() => agentsOf({ agents: [], packed: { ...packed(0, 0), ids: null } }), /no ids/);
});

test("a teleport, a change of floor and a respawn are jumps, but a fast run is not", () => {
  const runner = { velocity: [100, 0] } as const;
  const before = [agent("far", 0), agent("up", 0, { height: 0 }), agent("again", 0), agent("fast", 0, runner)];
  const after = [agent("far", 10), agent("up", 1, { height: 3 }), agent("again", 1), agent("fast", 10, runner)];
  const events = [{ seq: 1, tick: 1, type: "spawned", agent: "again" }];
  const buffer = bufferOf(frame(0, before), frame(1, after, { events }));
  assert.deepEqual(xs(buffer, 250), { far: 0, up: 0, again: 0, fast: 5 });
  assert.deepEqual(xs(buffer, 300), { far: 10, up: 1, again: 1, fast: 10 });
});

test("frames that come up to 80 ms late change an agent's speed by less than a sixth", () => {
  const { moves } = film(
    ticks(60, (tick) => 100 * tick + ((tick * 7) % 9) * 10),
    6000,
  );
  for (const move of moves.slice(20)) assert.ok(Math.abs(move - 0.1) < 0.1 / 6, `${move}`);
});

test("it keeps its delay behind a server whose clock runs slow or fast", () => {
  for (const gap of [95, 105]) {
    const { moves, last } = film(
      ticks(600, (tick) => gap * tick),
      500 * gap,
    );
    assert.ok(Math.min(...moves.slice(20)) > 0.09);
    assert.ok(Math.abs(last - 498) < 0.5, `${last}`);
  }
});

test("through a pause agents stand, and then go on with no jump", () => {
  const { moves, last } = film(
    ticks(20, (tick) => 100 * tick + (tick < 10 ? 0 : 5000)),
    8000,
  );
  assert.deepEqual([new Set(moves), new Set(moves.slice(110, 600)), last], [new Set([0, 0.1]), new Set([0]), 19]);
});

test("after a stall it catches up, and never goes back", () => {
  const { moves, last } = film(
    ticks(80, (tick) => (tick >= 10 && tick < 40 ? 4000 : 100 * tick)),
    7000,
  );
  assert.equal(Math.min(...moves), 0);
  assert.ok(Math.abs(last - 68) < 0.1, `${last}`);
});

test("a command between ticks is shown", () => {
  const buffer = bufferOf(frame(0, [agent("a", 0)]), frame(0, [agent("a", 1), agent("b", 2)]));
  assert.deepEqual(xs(buffer, 300), { a: 1, b: 2 });
});

test("after a rewind, or in another session, nothing is blended with what came before", () => {
  const start = [frame(5, [agent("a", 0), agent("b", 7)]), frame(6, [agent("a", 1), agent("b", 7)])];
  const moved = [agent("a", 0.5)];
  for (const next of [
    frame(7, moved, { epoch: 1 }),
    frame(2, moved, { epoch: 1 }),
    frame(7, moved, { id: "t", removed: [] }),
  ]) {
    assert.deepEqual(xs(bufferOf(...start, next), 250), { a: 0.5 });
  }
  assert.deepEqual(xs(bufferOf(...start, frame(2, moved, { epoch: 1, removed: [] })), 250), { a: 0.5, b: 7 });
});

test("a frame that is older than the last is ignored", () => {
  const [last, stale] = [frame(5, [agent("a", 0)], { epoch: 1 }), [agent("a", 1)]];
  assert.deepEqual(xs(bufferOf(last, frame(4, stale, { epoch: 1 }), frame(9, stale)), 1000), { a: 0 });
});

test("with no delay it shows the latest frame, and a delay below that is refused", () => {
  const buffer = new FrameBuffer({ delay: 0 });
  for (const tick of [0, 1, 2]) buffer.push(frame(tick, [agent("a", tick)]), 100 * tick);
  assert.deepEqual(xs(buffer, 200), { a: 2 });
  assert.throws(() => new FrameBuffer({ delay: -1 }), /0 or more milliseconds, not -1/);
});
