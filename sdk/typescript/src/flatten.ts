import { LAYOUTS, type TypeName } from "./generated/layouts.js";
import { type Point3, split, type Up } from "./points.js";

type Fields = Record<string, unknown>;

/**
 * Gives a copy of a request with its 3D points as navd takes them: pairs in plan, with their heights in fields beside
 * them. What is malformed in any other way is left for navd to refuse.
 */
export function flatten(type: TypeName, value: unknown, up: Up, pointer = ""): unknown {
  if (Array.isArray(value)) return value.map((item, index) => flatten(type, item, up, `${pointer}/${index}`));
  if (!isObject(value)) return value;
  const { points = {}, parts = {}, records = {}, variants } = LAYOUTS[type];
  if (variants) {
    const tag = String(value.type);
    return Object.hasOwn(variants, tag) ? flatten(variants[tag] as TypeName, value, up, pointer) : value;
  }
  // An engine's box, such as a three.js `Box3`, has more fields than its corners.
  const copy: Fields = type === "Rect" && isObject(value.min) ? { min: value.min, max: value.max } : { ...value };
  for (const [field, sibling] of Object.entries(points)) {
    const { plan, height } = flattenPoints(copy[field], up, `${pointer}/${field}`);
    copy[field] = plan;
    // One `height` stands for all of a list.
    const hasOneHeight = sibling === "heights" && typeof copy.height === "number";
    if (sibling && !hasOneHeight) copy[sibling] ??= height;
  }
  for (const [field, part] of Object.entries(parts))
    copy[field] = flatten(part, copy[field], up, `${pointer}/${field}`);
  for (const [field, part] of Object.entries(records)) {
    if (!isObject(copy[field])) continue;
    const named = Object.entries(copy[field]);
    copy[field] = Object.fromEntries(
      named.map(([name, item]) => [name, flatten(part, item, up, `${pointer}/${field}/${name}`)]),
    );
  }
  return copy;
}

/** Takes a point, a list of points or a list of such lists. Only 3D points have a height. */
function flattenPoints(value: unknown, up: Up, pointer: string): { plan: unknown; height?: unknown } {
  if (isObject(value)) return split(checked(value, pointer), up);
  if (!Array.isArray(value) || typeof value[0] === "number") return { plan: value };
  const odd = value.findIndex((item) => isObject(item) !== isObject(value[0]));
  if (odd >= 0) throw new TypeError(`${pointer}/${odd}: a list cannot mix 2D and 3D points`);
  const items = value.map((item, index) => flattenPoints(item, up, `${pointer}/${index}`));
  return {
    plan: items.map(({ plan }) => plan),
    height: isObject(value[0]) ? items.map(({ height }) => height) : undefined,
  };
}

/** JSON would write a height that is not finite as null, which navd takes for none. */
function checked({ x, y, z }: Fields, pointer: string): Point3 {
  if ([x, y, z].every(Number.isFinite)) return { x, y, z } as Point3;
  throw new TypeError(`${pointer}: a 3D point needs finite x, y and z, not ${x}, ${y} and ${z}`);
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
