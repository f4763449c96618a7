// Choosing and deleting stored maps.

import { during, list, mapRoute, refusedWith, send } from "../api.js";
import { button, make, select } from "../dom.js";
import { mayLeave } from "../leaving.js";
import { EXAMPLES } from "../scenes/index.js";
import { openScene, openStored } from "../stage.js";
import { on, state, update } from "../state.js";

/** @import { MapSummary } from "navd-api" */

/** No map's id has a slash. */
const UNSTORED = "/unstored";
const exampleValue = (/** @type {{ name: string }} */ { name }) => `/${name}`;

/** @type {MapSummary[]} */
let stored = [];

export function startMaps() {
  select("maps").onfocus = storedMaps;
  select("maps").onchange = async () => {
    const { value } = select("maps");
    const example = EXAMPLES.find((scene) => exampleValue(scene) === value);
    try {
      if (mayLeave()) await (example ? openScene(example) : openStored(value));
    } finally {
      showList();
    }
  };
  button("delete-map").onclick = deleteMap;
  on(["stage", "origin"], showList);
  on(["opening", "origin"], storedMaps);
}

/** Fetches the list of stored maps, and shows it. */
export async function storedMaps() {
  /** @type {MapSummary[]} */
  const latest = await list("v1/maps");
  const changed = JSON.stringify(latest.map(describe)) !== JSON.stringify(stored.map(describe));
  stored = latest;
  // Rebuilding an open list would close it.
  if (changed) showList();
  return latest;
}

/** @param {{ id: string, name?: string | null }} map */
const describe = ({ id, name }) => (name && name !== id ? `${name} (${id})` : id);

function showList() {
  const { origin, stage, source } = state;
  const note = stage.kind === "draft" ? "not stored" : stage.kind;
  const unstored = make("option", { value: UNSTORED, disabled: true }, `${source.name ?? "Untitled"} (${note})`);
  const unlisted = origin && !stored.some(({ id }) => id === origin.id) ? [{ id: origin.id, name: source.name }] : [];
  select("maps").replaceChildren(
    ...(origin ? [] : [unstored]),
    make("optgroup", { label: "Examples" }, ...EXAMPLES.map((scene) => new Option(scene.name, exampleValue(scene)))),
    make(
      "optgroup",
      { label: "Stored maps" },
      ...[...stored, ...unlisted].map((map) => new Option(describe(map), map.id)),
    ),
  );
  select("maps").value = origin?.id ?? UNSTORED;
  button("delete-map").hidden = !origin || stage.kind !== "draft";
}

async function deleteMap() {
  const { origin } = state;
  if (!origin || !confirm(`Delete the stored map "${origin.id}"? It stays open here until you leave it.`)) return;
  const remove = (headers = {}) => send("DELETE", mapRoute(origin.id), { headers });
  try {
    await remove({ "If-Match": `"${origin.revision}"` });
  } catch (error) {
    if (!refusedWith(error, 412) && !refusedWith(error, 404)) during("The map was not deleted")(error);
    if ((await storedMaps()).some(({ id }) => id === origin.id)) {
      if (!confirm(`"${origin.id}" has been saved from elsewhere since you opened it. Delete it all the same?`)) return;
      await remove().catch(during("The map was not deleted"));
    }
  }
  if (state.origin?.id === origin.id) update({ origin: undefined });
  await storedMaps();
}
