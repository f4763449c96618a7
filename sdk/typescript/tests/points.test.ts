// 3D points, against the navd at NAVD_URL.
import assert from "node:assert/strict";
import { test } from "node:test";
import { agentsOf, Client, type Point3, type Up } from "navd-client";
import { Box3, Vector3 } from "three";

const url = process.env.NAVD_URL;
const plain = ({ x, y, z }: Point3) => [x, y, z].map((value) => Number(value.toFixed(3)) + 0);

/** A client that keeps the body of each request. */
function recording(up?: Up) {
  const sent: unknown[] = [];
  const client = new Client(url, {
    up,
    fetch(address, request) {
      if (typeof request?.body === "string") sent.push(JSON.parse(request.body));
      return fetch(address, request);
    },
  });
  return { client, sent };
}

const ROOM = { walkable: [{ rect: { min: [0, 0], max: [20, 10] }, height: 2 } as const] };

for (const up of ["y", "z"] as const) {
  test(`with ${up} up, points go to the floors of the meshes that have them, and come back the same`, async () => {
    const at = (east: number, across: number, height: number) =>
      up === "y" ? new Vector3(east, height, across) : new Vector3(east, across, height);
    const quad = (...corners: Vector3[]) => ({
      vertices: (up === "y" ? corners.reverse() : corners).map((corner) => corner.toArray()),
      triangles: [
        [0, 1, 2],
        [0, 2, 3],
      ],
    });
    const client = new Client(url, { up });
    const meshes = [
      quad(at(0, 0, 0), at(20, 0, 0), at(20, 10, 0), at(0, 10, 0)),
      quad(at(6, 0, 0), at(14, 0, 3), at(14, 3, 3), at(6, 3, 0)),
      quad(at(14, 0, 3), at(20, 0, 3), at(20, 10, 3), at(14, 10, 3)),
    ];
    const map = await client.upload({ meshes, bake: { up } });
    const [below, above] = [at(17, 8, 0), at(17, 8, 3)];

    const points = client.to3d(await map.path({ from: below, to: above }), "points");
    assert.deepEqual([points[0], points[points.length - 1]].map(plain), [below, above].map(plain));
    const nearest = client.to3d(await map.nearest({ point: at(17, 8, 4) }), "point");
    assert.deepEqual(nearest && plain(nearest), plain(above));
    const ray = await map.raycast({ mode: "sight", from: at(17, 8, 5), to: at(19, 8, 1) });
    assert.deepEqual(plain(client.to3d(ray, "point")), plain(at(18, 8, 3)));
    const { costs } = await map.matrix({ sources: [below, above], targets: [at(18, 8, 3)] });
    assert.ok(Number(costs[0][0]) > 20 && Math.abs(Number(costs[1][0]) - 1) < 1e-6, `${costs}`);
    const vertices = client.to3d(await map.navmesh(), "vertices");
    assert.ok(vertices.some((vertex) => at(20, 10, 3).distanceTo(vertex) < 0.01));

    const session = await client.start({ map: map.id, agents: [{ id: "a", brain: "external", position: below }] });
    const place = { type: "place", agent: "a", position: above, facing: at(0, 1, 9), velocity: at(1, 2, 9) } as const;
    for (const packed of [false, true]) {
      const [agent] = agentsOf(await session.step(1, [place], { packed }));
      const motion = (["position", "facing", "velocity"] as const).map((field) => client.to3d(agent, field));
      assert.deepEqual(motion.map(plain), [above, at(0, 1, 0), at(1, 2, 0)].map(plain));
    }
    const { events } = await session.send([{ type: "damage", agent: "a", amount: 100, from: below }]);
    const deaths = events.flatMap((event) => client.to3d(event, "position") ?? []);
    assert.deepEqual(deaths.map(plain), [plain(above)]);
  });
}

test("a height that the caller gives is kept, and one with no field to go in is dropped", async () => {
  const { client, sent } = recording();
  const map = await client.upload(ROOM);
  const point = Object.freeze({ x: 1, y: 2, z: 3 });
  await map.path(Object.freeze({ from: point, from_height: 0, to: point, blocked: [point] }));
  assert.deepEqual(sent.at(-1), { from: [1, 3], from_height: 0, to: [1, 3], to_height: 2, blocked: [[1, 3]] });

  const session = await client.start({ map: map.id, agents: [{ id: "a", position: [5, 5] }] });
  const patrol = { type: "patrol" as const, agent: "a", points: [point] };
  await session.send([patrol, { ...patrol, height: 2.5 }]);
  const flat = { ...patrol, points: [[1, 3]] };
  assert.deepEqual(sent.at(-1), {
    commands: [
      { ...flat, heights: [2] },
      { ...flat, height: 2.5 },
    ],
  });
});

test("only floors take heights from their corners, and a Box3 is a rect", async () => {
  const polygon = [new Vector3(0, 1, 0), new Vector3(9, 2, 0), new Vector3(0, 3, 9)];
  const rect = new Box3(new Vector3(1, 0, 2), new Vector3(3, 5, 4));
  const map = await new Client(url).upload({ walkable: [{ polygon }], areas: [{ type: "mud", polygon }] });
  await map.edit({ put: { obstacles: [{ rect }] } });
  const { walkable, areas, obstacles } = await map.source();
  assert.deepEqual([walkable?.[0].heights, areas?.[0].heights], [[1, 2, 3], undefined]);
  assert.deepEqual(obstacles?.[0].rect, { min: [1, 2], max: [3, 4] });
});

test("points deep in a brain are found, and the user's own values are left alone", async () => {
  const { client, sent } = recording();
  const [map, point] = [await client.upload(ROOM), { x: 1, y: 2, z: 3 }];
  const own = { position: point, to: point };
  const brain = <Goal>(goal: Goal) => ({
    blackboard: { to: [1, 2] },
    root: { type: "sequence" as const, children: [{ type: "go_to" as const, ...goal }] },
  });
  const agent = { id: "a", brain: "points", properties: own };
  await client.start({
    map: map.id,
    brains: { points: brain({ to: point }) },
    agents: [{ ...agent, position: point }],
  });
  assert.deepEqual(sent.at(-1), {
    map: map.id,
    brains: { points: brain({ to: [1, 3], height: 2 }) },
    agents: [{ ...agent, position: [1, 3], height: 2 }],
  });
});

test("a mixed list or a broken point is refused with its place, and is not sent", async () => {
  const { client, sent } = recording();
  const [map, point] = [await client.upload(ROOM), new Vector3(1, 2, 3)];
  await assert.rejects(
    map.matrix({ sources: [point, [1, 3]], targets: [] }),
    /\/sources\/1: a list cannot mix 2D and 3D/,
  );
  await assert.rejects(
    map.matrix({ sources: [], targets: [[1, 3], point] }),
    /\/targets\/1: a list cannot mix 2D and 3D/,
  );
  const queries = [{ from: point, to: new Vector3(1, Number.NaN, 3) }];
  await assert.rejects(
    map.paths({ queries }),
    /\/queries\/0\/to: a 3D point needs finite x, y and z, not 1, NaN and 3/,
  );
  // @ts-expect-error: it has no z.
  await assert.rejects(map.nearest({ point: { x: 1, y: 2 } }), /\/point: .* not 1, 2 and undefined/);
  assert.equal(sent.length, 1);
});

test("a point with no height in the reply takes the one that is given, and a missing one stays missing", async () => {
  const client = new Client(url);
  const map = await client.upload(ROOM);
  const view = await map.visibility({ from: [5, 5] });
  assert.deepEqual(new Set(client.to3d(view, "polygon", 2).map(({ y }) => y)), new Set([2]));
  assert.equal(client.to3d(await map.nearest({ point: [50, 50], snap: 1 }), "point") ?? null, null);
  // @ts-expect-error: it is no point.
  client.to3d(view, "area");
});
