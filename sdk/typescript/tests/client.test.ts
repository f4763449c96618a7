// What the shared scenario does not reach, against the navd at NAVD_URL.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError, Client, FrameBuffer, NetworkError } from "navd-client";

const url = process.env.NAVD_URL;
const ROOM = { walkable: [{ rect: { min: [0, 0], max: [20, 10] } } as const] };

async function twoAgents(client = new Client(url)) {
  const agents = ["still", "walker"].map((id, index) => ({ id, position: [2, 2 + 5 * index] as const }));
  return client.start({ map: (await client.upload(ROOM)).id, agents }, { frame: { agents: "none" } });
}

test("an upload can refuse to replace a map", async () => {
  const upload = () => new Client(url).upload(ROOM, { id: "once", ifAbsent: true });
  await upload();
  await assert.rejects(upload(), (error) => error instanceof ApiError && error.status === 412);
});

test("the frames of a start and of a change of clock can be narrowed", async () => {
  const session = await twoAgents();
  assert.deepEqual(session.frame.agents, []);
  assert.equal((await session.setClock("manual", { packed: true })).packed?.count, 2);
});

test("a buffer knows the streams and the steps that show only what changed", async () => {
  const session = await twoAgents();
  const frames = session.frames({ agents: "changed", packed: true });
  const next = async () => (await frames.next()).value;
  const first = await next();
  const stepped = await session.step(30, [{ type: "move_to", agent: "walker", to: [9, 7] }], { agents: "changed" });
  assert.equal(stepped.agents.length, 1);
  for (const second of [stepped, await next()]) {
    const buffer = new FrameBuffer({ delay: 0 });
    buffer.push(first, 0);
    buffer.push(second, 1000);
    const moved = buffer.sample(1000).map(({ id, position }) => `${id} ${position[0] > 3}`);
    assert.deepEqual(moved, ["still false", "walker true"]);
  }
  await frames.return(undefined);
});

test("a channel steps, takes 3D points, and passes on warnings", async (t) => {
  const session = await twoAgents();
  const channel = await session.connect({ onFrame() {} });
  t.after(() => channel.close());
  const { tick, events } = await channel.step(90, [{ type: "move_to", agent: "walker", to: { x: 5, y: 0, z: 7 } }]);
  assert.deepEqual([tick, events.filter(({ type }) => type === "arrived").length], [90, 1]);
  const { warnings } = await channel.send([{ type: "configure", agent: "still", avoid: ["lava"] }]);
  assert.match(warnings?.[0].detail ?? "", /lava/);
  await channel.view({ min: { x: 0, y: 0, z: 0 }, max: { x: 5, y: 0, z: 5 } });
});

test("a channel's step whose answer is lost fails in doubt, and runs only once", async (t) => {
  class Breaking extends WebSocket {
    override send(text: string): void {
      super.send(text);
      if (JSON.parse(text).ticks !== 7) return;
      this.onmessage = ({ data }) => JSON.parse(data).type === "ack" && this.onerror?.(new Event("error"));
      t.after(() => this.close());
    }
  }
  const session = await twoAgents(new Client(url, { WebSocket: Breaking }));
  const channel = await session.connect({ onFrame() {} });
  t.after(() => channel.close());
  await assert.rejects(channel.step(7), (error) => error instanceof NetworkError && error.inDoubt);
  assert.equal((await channel.step(1)).tick, 8);
});

test("slips in an address, an id or an axis are named", async () => {
  await assert.rejects(new Client(url?.replace("http://", "")).checkHealth(), /needs http:\/\//);
  await assert.rejects((await twoAgents()).agent(".."), /"\.\." cannot be an id/);
  // @ts-expect-error: it is no axis.
  assert.throws(() => new Client(url, { up: "Y" }), /up must be "y" or "z", not "Y"/);
});
