import assert from "node:assert/strict";
import { test } from "node:test";
import { distance, least, minus } from "../site/js/geometry.js";
import { SCENES } from "../site/js/scenes/index.js";
import { assertBetween, mean, named, speedOf, stepThrough } from "./support/stepping.js";

/** @import { AgentState, Frame, Point, Shape } from "navd-api" */

/** @typedef {(start: Frame, film: (seconds: number) => Promise<Frame[]>, obstacles: Shape[]) => Promise<void>} Check */

const last = (/** @type {Frame[]} */ frames) => frames[frames.length - 1];

/** @type {(a: Point, b: Point) => number} The angle from one direction to another. */
const turn = ([ax, ay], [bx, by]) => Math.atan2(ax * by - ay * bx, ax * bx + ay * by);

/** @type {(agent: AgentState, frame: Frame) => AgentState} */
const nearestTo = (agent, { agents }) =>
  least(agents, ({ id, position }) => (id === agent.id ? Infinity : distance(position, agent.position))) ?? agent;

const spacing = (/** @type {Frame} */ frame) =>
  mean(frame.agents.map((agent) => distance(agent.position, nearestTo(agent, frame).position)));

/** 1 where each heads as its nearest neighbour does, and 0 where their headings are unrelated. */
const accord = (/** @type {Frame} */ frame) =>
  mean(frame.agents.map((agent) => Math.cos(turn(agent.facing, nearestTo(agent, frame).facing))));

/** @type {(agent: AgentState, obstacles: Shape[]) => number} */
const gapToPillars = ({ position, radius }, obstacles) =>
  Math.min(...obstacles.map(({ circle }) => (circle ? distance(position, circle.center) - circle.radius : Infinity))) -
  radius;

/** @type {(frames: Frame[], id: string) => AgentState[]} */
const trackOf = (frames, id) => frames.flatMap(({ agents }) => agents.filter((agent) => agent.id === id));

/** @type {Record<string, Check>} */
const CHECKS = {
  async Seek(start, film) {
    const [frames, [player]] = [await film(8), named(start, "player")];
    assert.deepEqual(named(last(frames), "player")[0].position, player.position);
    for (const { id } of named(start, "seeker")) {
      const track = trackOf(frames, id);
      const passing = track.findIndex(({ position }) => distance(position, player.position) < 1);
      assertBetween(speedOf(track[passing]), 5, 6.01);
      assertBetween(Math.max(...track.slice(passing).map(({ position }) => position[0] - player.position[0])), 1.5, 9);
    }
  },
  async Flee(start, film) {
    const [end, [player]] = [last(await film(8)), named(start, "player")];
    const within = (/** @type {Frame} */ frame) =>
      named(frame, "fleer").filter(({ position }) => distance(position, player.position) < 7.9).length;
    assertBetween(within(start), 15, 40);
    assert.equal(within(end), 0);
    assertBetween(Math.max(...end.agents.map(speedOf)), 0, 0.1);
  },
  async Arrive(start, film) {
    const [frames, [player]] = [await film(12), named(start, "player")];
    const track = trackOf(frames, "arriver-1");
    assertBetween(Math.max(...track.map(speedOf)), 7, 8.01);
    assertBetween(Math.max(...track.map(({ position }) => position[0] - player.position[0])), -0.05, 0.05);
    assertBetween(speedOf(track[track.length - 1]), 0, 0.05);
    assert.deepEqual(named(last(frames), "player")[0].position, player.position);
  },
  async Pursue(_, film) {
    const leads = (await film(16)).flatMap((frame) => {
      const [runner] = named(frame, "runner");
      return named(frame, "pursuer").map(({ position, velocity }) => {
        const sight = minus(runner.position, position);
        return turn(sight, velocity) * Math.sign(turn(sight, runner.velocity));
      });
    });
    // One that sought the runner would lag behind the line of sight.
    assertBetween(mean(leads), 0.2, 1.5);
  },
  async Evade(_, film) {
    const retreats = (await film(16)).flatMap((frame) => {
      const [runner] = named(frame, "runner");
      const near = named(frame, "evader").filter(({ position }) => distance(position, runner.position) < 6);
      return near.map(({ position, velocity }) => Math.cos(turn(minus(position, runner.position), velocity)));
    });
    assertBetween(mean(retreats), 0.3, 1);
  },
  async Wander(start, film) {
    const frames = await film(10);
    const turns = start.agents.map(({ id }) =>
      trackOf(frames, id).flatMap(({ velocity }, at, track) => (at ? [turn(track[at - 1].velocity, velocity)] : [])),
    );
    assert.ok(turns.every((each) => each.some((angle) => angle > 0.01) && each.some((angle) => angle < -0.01)));
    assertBetween(mean(turns.flat().map(Math.abs)), 0.02, 0.3);
  },
  async "Follow a path"(start, film) {
    const frames = await film(42);
    const corners = [8, 40, 40, 8].map((x, at) => [x, at % 2 ? 24 : 6]);
    for (const { id } of start.agents) {
      const near = trackOf(frames, id).map(({ position }) => corners.findIndex((at) => distance(at, position) < 2.5));
      const visits = near.filter((corner) => corner >= 0).filter((corner, at, all) => corner !== all[at - 1]);
      assert.match(visits.join(""), /01230/, id);
    }
  },
  async Velocity(start, film, obstacles) {
    const frames = await film(12);
    const middle = (/** @type {Frame} */ { agents }, axis = 0) => mean(agents.map(({ position }) => position[axis]));
    assertBetween(mean(last(frames).agents.map(({ velocity }) => distance(velocity, [2, 0.3]))), 0, 0.4);
    assertBetween(middle(last(frames)) - middle(start), 19, 24.1);
    const gaps = frames.flatMap(({ agents }) => agents.map((agent) => gapToPillars(agent, obstacles)));
    assertBetween(Math.min(...gaps), -0.01, 0.1);
  },
  async "Avoid obstacles"(_, film, obstacles) {
    const bodies = (await film(20)).flatMap(({ agents }) => agents);
    assertBetween(mean(bodies.map(speedOf)), 2, 4);
    assertBetween(mean(bodies.map((agent) => Number(gapToPillars(agent, obstacles) < 0.1))), 0, 0.02);
  },
  async Separation(start, film) {
    assertBetween(spacing(last(await film(8))) / spacing(start), 2, 10);
  },
  async Alignment(start, film) {
    assertBetween(accord(start), -1, 0.3);
    assertBetween(mean((await film(12)).slice(-20).map(accord)), 0.8, 1);
  },
  async Cohesion(start, film) {
    assertBetween(spacing(last(await film(10))) / spacing(start), 0, 0.5);
  },
  async Flock(start, film) {
    const frames = (await film(12)).slice(-20);
    assertBetween(accord(start), -1, 0.3);
    assertBetween(mean(frames.map(accord)), 0.8, 1);
    assertBetween(mean(frames.map(spacing)), 0.5, 1.8);
    assertBetween(mean(last(frames).agents.map(speedOf)), 2, 6);
  },
};

test("each steering scene shows its behaviour", async (t) => {
  const { change, film } = await stepThrough(t, "Siege");
  for (const { name, map } of [...SCENES.Steering, ...SCENES.Crowds.filter(({ name }) => name === "Flock")]) {
    await t.test(name, async () => CHECKS[name](await change(name), film, (await map()).obstacles ?? []));
  }
});
