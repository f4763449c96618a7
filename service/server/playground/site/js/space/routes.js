// Paths in space: bold where they are in view, and faint through whatever hides them.

import { Line2, LineGeometry, LineMaterial } from "../../vendor/three.js";
import { colors } from "../draw/pen.js";
import { metres } from "../state.js";
import { CUT } from "./solids.js";

/** @import { Path } from "navd-api" */
/** @import { Axes } from "./axes.js" */

const LIFT_METRES = 0.25;

/**
 * @param {{ best?: Path, astar?: Path }} paths
 * @param {Axes} axes
 */
export function routeObjects({ best, astar }, axes) {
  /** @type {(path: Path | undefined, look: ConstructorParameters<typeof LineMaterial>[0]) => Line2[]} */
  const line = (path, look) => {
    if (!path || path.points.length < 2) return [];
    const lifted = path.points.flatMap((at, index) =>
      axes.fromMap(at, (path.heights?.[index] ?? 0) + metres(LIFT_METRES)),
    );
    const material = new LineMaterial({ transparent: true, depthWrite: false, ...look });
    return [new Line2(new LineGeometry().setPositions(lifted), material).computeLineDistances()];
  };
  const dashes = { dashed: true, dashSize: metres(0.5), gapSize: metres(0.4) };
  const lines = [
    ...line(best, { color: colors.best, linewidth: 2, opacity: 0.45, depthTest: false }),
    ...line(astar, { color: colors.astar, linewidth: 2.5, ...dashes, ...CUT }),
    ...line(best, { color: colors.void, linewidth: 7, opacity: 0.7, ...CUT }),
    ...line(best, { color: colors.best, linewidth: 4, ...CUT }),
  ];
  return lines.map((each, index) => Object.assign(each, { renderOrder: index + 1 }));
}
