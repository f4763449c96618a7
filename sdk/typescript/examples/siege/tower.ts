// The level: a yard, two floors on pillars, and a flight of stairs up to each.
import { BoxGeometry, Group, Mesh, MeshLambertMaterial } from "three";

type Range = [low: number, high: number];

function block([west, east]: Range, [bottom, top]: Range, [north, south]: Range, color = "#8d96a3"): Mesh {
  const mesh = new Mesh(new BoxGeometry(east - west, top - bottom, south - north), new MeshLambertMaterial({ color }));
  mesh.position.set((west + east) / 2, (bottom + top) / 2, (north + south) / 2);
  return mesh;
}

function floor(xs: Range, height: number, zs: Range): Mesh[] {
  const pillar = (x: number, z: number) => block([x, x + 0.5], [height - 3, height - 0.3], [z, z + 0.5]);
  const pillars = [xs[0], xs[1] - 0.5].flatMap((x) => [pillar(x, zs[0]), pillar(x, zs[1] - 0.5)]);
  return [block(xs, [height - 0.3, height], zs), ...pillars];
}

/** They rise westwards by 3 m, to a floor whose edge is at `x`. */
function stairs(x: number, height: number, zs: Range): Mesh[] {
  const step = (down: number) => block([x + down / 2, x + down / 2 + 0.5], [height - 3, height - down / 4], zs);
  return Array.from({ length: 12 }, (_, down) => step(down));
}

export const tower = new Group().add(
  block([0, 32], [-0.5, 0], [0, 24], "#3f5a40"),
  ...floor([4, 21], 3, [2, 14]),
  ...stairs(21, 3, [10, 13]),
  ...floor([4, 12], 6, [2, 9]),
  ...stairs(12, 6, [3, 6]),
);

/** One bars the top of each flight. They are no part of `tower`, as navd breaks only obstacles. */
export const barricades = new Map([
  ["lower", block([20.7, 21], [3, 4.5], [9.8, 13.2], "#c9873b")],
  ["upper", block([11.7, 12], [6, 7.5], [2.8, 6.2], "#c9873b")],
]);
