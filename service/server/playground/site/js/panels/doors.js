// A click opens or shuts a door.

import { touches } from "../draw/shapes.js";
import { setEnabled } from "../editing.js";
import { isDoor } from "../items.js";
import { state } from "../state.js";
import { controlled } from "./player.js";

/** @import { Tool } from "../input.js" */

/** @type {Tool} */
export const doorTool = {
  click(at, shift) {
    if (state.stage.kind !== "draft" || shift) return undefined;
    const { obstacle, mesh } = state.space?.thingAt(at) ?? {
      obstacle: state.source.obstacles?.findLast((shape) => shape.id && touches(shape, at)),
    };
    const thing = obstacle ?? mesh;
    // Any drawn obstacle with an id can be switched, but a player's click on one that is no door is a shot.
    if (!thing?.id || !(isDoor(thing) || (obstacle && !controlled()))) return undefined;
    const { id, enabled } = thing;
    return () => setEnabled(id, enabled === false);
  },
};
