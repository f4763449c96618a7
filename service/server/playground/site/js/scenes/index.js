// The ready-made scenes.

import { CASTLE } from "./castle.js";
import { CROWDS } from "./crowds.js";
import { SIEGE, VILLAGE } from "./games.js";
import { STEERING } from "./steering.js";

export const SCENES = { Games: [CASTLE, VILLAGE, SIEGE], Crowds: CROWDS, Steering: STEERING };

/** Those that are offered as maps too. */
export const EXAMPLES = [CASTLE, VILLAGE];
export const FIRST_SCENE = CASTLE;

export const sceneNamed = (/** @type {string | null} */ name) =>
  Object.values(SCENES)
    .flat()
    .find((scene) => scene.name === name);
