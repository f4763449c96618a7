// Keeps what is open in the page's address, so that a reload, Back or a shared link comes to the same place.

import { refusedWith } from "../api.js";
import { mayLeave } from "../leaving.js";
import { FIRST_SCENE, sceneNamed } from "../scenes/index.js";
import { openScene, openStored, watch } from "../stage.js";
import { on, state, update } from "../state.js";
import { storedMaps } from "./maps.js";
import { MODES } from "./mode.js";

export async function startAddress() {
  addEventListener("hashchange", () => (mayLeave() ? openAddressed() : record()));
  on(["stage", "origin", "mode"], record);
  await openAddressed();
}

function record() {
  const { origin, scene, stage, mode, opening } = state;
  if (opening === 0) return;
  const what = {
    map: origin?.id,
    session: stage.session,
    scene: origin || scene === FIRST_SCENE ? undefined : scene?.name,
  };
  const fields = Object.entries({ ...what, mode: mode === "path" ? undefined : mode });
  const address = new URL(location.href);
  address.hash = `${new URLSearchParams(fields.flatMap(([name, value]) => (value ? [[name, value]] : [])))}`;
  history.replaceState(null, "", address);
}

async function openAddressed() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const [map, session] = [asked.get("map"), asked.get("session")];
  update({ mode: MODES.find((mode) => mode === asked.get("mode")) ?? "path" });
  try {
    if (map) return await openStored(map);
    if (session) return await watch(session);
  } catch (error) {
    if (!refusedWith(error, 404)) throw error;
    await openExample(FIRST_SCENE);
    return update({ note: { text: `The ${map ? "map" : "session"} "${map ?? session}" is no longer on the server.` } });
  }
  await openExample(sceneNamed(asked.get("scene")) ?? FIRST_SCENE);
}

/**
 * Opens a scene or, for a key that may change nothing, the first stored map.
 * @param {typeof FIRST_SCENE} scene
 */
async function openExample(scene) {
  try {
    await openScene(scene);
  } catch (error) {
    if (!refusedWith(error, 403)) throw error;
    const [first] = await storedMaps();
    if (!first) throw new Error("This key can only read, and the server has no stored map to show.");
    await openStored(first.id);
  }
}
