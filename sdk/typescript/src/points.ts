import { HEIGHTS } from "./generated/layouts.js";
import type { Point } from "./generated/types.js";

/** A point or a vector of a 3D scene, such as a three.js `Vector3`. */
export interface Point3 {
  x: number;
  y: number;
  z: number;
}

/** The plan is (x, z) where `y` is up, and (x, y) where `z` is. */
export type Up = "y" | "z";

/** A request in which every point may also be a `Point3`. */
export type With3D<T> = T extends Point
  ? Point | Point3
  : T extends string
    ? T
    : T extends object
      ? { [Field in keyof T]: With3D<T[Field]> }
      : T;

/** The names of a reply's fields that hold a point, or lists of them. */
export type PointField<T> = {
  [Field in keyof T & string]-?: NonNullable<T[Field]> extends Point | (Point | null)[] | Point[][] ? Field : never;
}[keyof T & string];

/** Such a field's value in 3D. */
export type Raised<T> = T extends Point ? Point3 : T extends (infer Item)[] ? Raised<Item>[] : T;

export function split({ x, y, z }: Point3, up: Up): { plan: Point; height: number } {
  return up === "y" ? { plan: [x, z], height: y } : { plan: [x, y], height: z };
}

function join([first, second]: Point, height: number, up: Up): Point3 {
  return up === "y" ? { x: first, y: height, z: second } : { x: first, y: second, z: height };
}

/** Joins the points in a field of a reply to the heights beside them. */
export function raise<T, Field extends PointField<T>>(
  reply: T,
  field: Field,
  ground: number,
  up: Up,
): Raised<T[Field]> {
  const raised = (points: unknown, heights: unknown): unknown => {
    if (!Array.isArray(points)) return points;
    if (typeof points[0] === "number") return join([points[0], points[1]], (heights as number | null) ?? ground, up);
    return points.map((item, index) => raised(item, (heights as number[] | null)?.[index]));
  };
  return raised(reply[field], reply[HEIGHTS[field] as keyof T]) as Raised<T[Field]>;
}
