// The maps that tests share.

import { block, footprint, mesh, prism } from "../../site/js/scenes/masonry.js";

/** @import { MapDocument } from "navd-api" */

/** An empty room of 40 by 20. @type {MapDocument} */
export const ROOM = { name: "room", walkable: [{ rect: { min: [0, 0], max: [40, 20] } }] };

/** The room, with an open door that would shut the way from [5, 10] to [35, 10]. @type {MapDocument} */
export const ROOM_WITH_DOOR = {
  ...ROOM,
  obstacles: [{ id: "door", enabled: false, rect: { min: [19.75, 0], max: [20.25, 16] } }],
};

/** From [5, 10] to [35, 10], over a thin wall at x = 20 that ends at y = 16. */
export const OVER_THE_WALL = 2 * Math.hypot(14.75, 6) + 0.5;

/** A 3D level with a ramp of 17° up to a terrace, and one of each thing that is no floor. @type {MapDocument} */
export const YARD = {
  name: "yard",
  walkable: [],
  y_down: true,
  meshes: [
    mesh("ground", [block(0, 0, 30, 20, -1, 0)]),
    mesh("ramp", [prism(footprint(12, 0, 22, 4), 0, [0, 3, 3, 0])]),
    mesh("terrace", [block(22, 0, 30, 8, 2.7, 3)]),
    mesh("bank", [prism(footprint(2, 2, 6, 4), 0, [3, 3, 0, 0])]),
    mesh("low_roof", [block(2, 12, 8, 17, 1.3, 1.5)]),
    mesh("dais", [block(12, 13, 17, 18, 0, 0.6)]),
    mesh("rock", [block(22, 12, 28, 18, 0, 2.5)]),
  ],
};
