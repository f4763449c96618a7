// Zombies climb a tower and batter down its barricades, while the survivor on top shoots wherever you click.
// `npm run siege` serves it. `?navd=URL` in the page's address names another server.
import { Client, type Frame, FrameBuffer } from "navd-client";
import { Box3, type Object3D, Vector3 } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { barricades, tower } from "./tower.js";
import { camera, figure, pointAt, renderer, scene } from "./view.js";

const client = new Client(new URLSearchParams(location.search).get("navd") ?? undefined);
scene.add(tower, ...barricades.values());

const glb = (await new GLTFExporter().parseAsync(tower, { binary: true })) as ArrayBuffer;
const map = await client.upload(glb, { id: "tower" });
const obstacles = Array.from(barricades, ([id, mesh]) => {
  const box = new Box3().setFromObject(mesh);
  return { id, rect: box, span: [box.min.y - 0.5, box.max.y], health: 300 };
});
await map.edit({ put: { obstacles } });

const yard = { rect: { min: new Vector3(0, 0, 17), max: new Vector3(32, 0, 24) }, span: [-1, 1] };
const spots = await map.sample({ count: 24, within: yard, radius: 0.4, min_spacing: 1 });
const zombies = client.to3d(spots, "points").map((position, index) => ({
  id: `zombie-${index}`,
  brain: "zombie",
  position,
  senses: { hearing_range: 60 },
  traits: { run_speed: 2.5 },
}));
export const session = await client.start({
  map: map.id,
  clock: "realtime",
  durable: false,
  idle_timeout: 60,
  agents: [{ id: "survivor", brain: "external", position: new Vector3(7, 6, 8), health: 500 }, ...zombies],
});

const buffer = new FrameBuffer({ delay: 150 });
const channel = await session.connect({
  rate: 15,
  onFrame(frame) {
    buffer.push(frame);
    showDamage(frame);
  },
});

renderer.domElement.onclick = (click) => {
  const to = pointAt(click);
  return to && channel.send([{ type: "shoot", by: "survivor", to, damage: 100 }]);
};

function showDamage({ agents, obstacles = [] }: Frame): void {
  for (const { id, health } of obstacles) if (health <= 0) barricades.get(id)?.removeFromParent();
  const health = agents.find(({ id }) => id === "survivor")?.health ?? 0;
  const left = agents.filter(({ team, state }) => team === "zombies" && state !== "dead").length;
  document.querySelector("output")?.replaceChildren(`Health ${health}. ${left} zombies left. Click one to shoot it.`);
}

export const bodies = new Map<string, Object3D>();
renderer.setAnimationLoop(() => {
  const gone = new Map(bodies);
  for (const agent of buffer.sample()) {
    const body = bodies.get(agent.id) ?? figure(agent.team === "zombies" ? "#8fd46a" : "#5aa2ff");
    if (!gone.delete(agent.id)) scene.add(body);
    bodies.set(agent.id, body);
    body.position.copy(client.to3d(agent, "position"));
    body.lookAt(body.position.clone().add(client.to3d(agent, "facing")));
    body.scale.y = agent.state === "dead" ? 0.2 : 1;
  }
  for (const [id, body] of gone) {
    scene.remove(body);
    bodies.delete(id);
  }
  renderer.render(scene, camera);
});
