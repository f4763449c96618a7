// Plays the siege example on the manual clock, and checks what its page shows.
import { Raycaster, Vector3 } from "three";
import { bodies, session } from "../examples/siege/siege.js";
import { barricades, tower } from "../examples/siege/tower.js";
import { camera, renderer } from "../examples/siege/view.js";

const status = () => document.querySelector("output")?.textContent ?? "";
const drawn = () => new Promise(requestAnimationFrame);

/** Runs so many ticks, and waits until the scene has just the session's agents, each in its place. */
async function run(ticks: number): Promise<void> {
  const { agents } = await session.step(ticks);
  const isShown = ({ id, position: [x, z], height }: (typeof agents)[number]) =>
    bodies.get(id)?.position.equals(new Vector3(x, height ?? Number.NaN, z));
  while (bodies.size !== agents.length || !agents.every(isShown)) await drawn();
}

/** How far a body's feet are from the triangles below them, as three.js finds those. */
function offGround(feet: Vector3): number {
  const ray = new Raycaster(feet.clone().setY(feet.y + 1), new Vector3(0, -1, 0));
  return Math.abs((ray.intersectObject(tower)[0]?.distance ?? Infinity) - 1);
}

const onScreen = (feet: Vector3) =>
  feet
    .clone()
    .setY(feet.y + 1)
    .project(camera);

/** Call it in the animation frame that drew the picture. */
function isGreenAt({ x, y }: Vector3): boolean {
  const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
  const [column, row] = [((x + 1) / 2) * gl.drawingBufferWidth, ((y + 1) / 2) * gl.drawingBufferHeight];
  gl.readPixels(column, row, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  // The yard is green too, but darker.
  return pixel[1] > 1.2 * Math.max(pixel[0], pixel[2], 80);
}

export async function play(): Promise<object> {
  await session.setClock("manual");
  const [floors, broken] = [new Set<number>(), new Set<string>()];
  let mostOffGround = 0;
  while (session.frame.agents[0].health === 500 && session.frame.time < 120) {
    await run(60 - (session.frame.tick % 60));
    for (const [id, mesh] of barricades) if (!mesh.parent) broken.add(id);
    for (const [id, { position }] of bodies) {
      mostOffGround = Math.max(mostOffGround, offGround(position));
      const height = Number(position.y.toFixed(2));
      if (id !== "survivor" && height % 3 === 0) floors.add(height);
    }
  }
  const bitten = !status().startsWith("Health 500.");

  const [survivor, ...zombies] = Array.from(bodies.values(), ({ position }) => position);
  const target = onScreen(zombies.sort((a, b) => a.distanceTo(survivor) - b.distanceTo(survivor))[0]);
  await drawn();
  const green = isGreenAt(target);
  const [clientX, clientY] = [((target.x + 1) / 2) * innerWidth, ((1 - target.y) / 2) * innerHeight];
  renderer.domElement.dispatchEvent(new MouseEvent("click", { clientX, clientY }));
  while (!(await session.events(session.frame.seq)).items.some(({ type }) => type === "shot")) await drawn();
  await run(120);
  const left = Number(status().match(/(\d+) zombies/)?.[1]);
  return { floors: [...floors].sort(), broken: [...broken], mostOffGround, bitten, green, left, bodies: bodies.size };
}
