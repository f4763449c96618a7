// Choosing, uploading and saving maps.

import { list, mapRoute, Refusal, refusedWith, send } from "../api.js";
import { ask, button, input, make, part, select } from "../dom.js";
import { drawablePart, numbered } from "../items.js";
import { VILLAGE } from "../scenes.js";
import { openStored, showRefused } from "../stage.js";
import { on, state, update } from "../state.js";
import { playScene } from "./play.js";

/** @import { MapSummary } from "navd-api" */

/** Values that no map's id can be. */
const [EXAMPLE, UNSTORED] = ["/example", "/unstored"];

/** @type {MapSummary[]} */
let stored = [];

export function startMaps() {
  select("maps").onfocus = loadList;
  select("maps").onchange = async () => {
    const { value } = select("maps");
    try {
      if (mayLeave()) await (value === EXAMPLE ? playScene(VILLAGE) : openStored(value));
    } finally {
      showList();
    }
  };
  button("open").onclick = () => input("file").click();
  input("file").onchange = () => {
    const [file] = input("file").files ?? [];
    input("file").value = "";
    return upload(file);
  };
  button("save").onclick = save;
  listenForDrops();
  addEventListener("beforeunload", (event) => state.unsaved && event.preventDefault());
  on(["stage"], showList);
  on(["stage", "unsaved"], () => {
    button("save").disabled = state.stage.kind === "refused";
    part("unsaved").hidden = !state.unsaved;
  });
}

/** Opens the example or, for a key that may change nothing, the first stored map. */
export async function openFirstMap() {
  await loadList();
  try {
    await playScene(VILLAGE);
  } catch (error) {
    if (!refusedWith(error, 403)) throw error;
    if (stored.length === 0) throw new Error("This key can only read, and the server has no stored map to show.");
    await openStored(stored[0].id);
  }
}

/** Asks before edits are lost. */
export const mayLeave = () => !state.unsaved || confirm("This map has changes that are not saved. Discard them?");

async function loadList() {
  const latest = await list("v1/maps");
  // Rebuilding an open list would close it.
  if (JSON.stringify(latest.map(describe)) === JSON.stringify(stored.map(describe))) return;
  stored = latest;
  showList();
}

const describe = (/** @type {MapSummary} */ { id, name }) => (name && name !== id ? `${name} (${id})` : id);

function showList() {
  const { mapId, kind } = state.stage;
  const note = kind === "draft" ? "not stored" : kind;
  const unstored = make("option", { value: UNSTORED, disabled: true }, `${state.source.name ?? "Untitled"} (${note})`);
  select("maps").replaceChildren(
    ...(mapId ? [] : [unstored]),
    new Option("The example village", EXAMPLE),
    make("optgroup", { label: "Stored maps" }, ...stored.map((map) => new Option(describe(map), map.id))),
  );
  select("maps").value = mapId ?? UNSTORED;
}

function listenForDrops() {
  const highlight = (/** @type {boolean} */ shown) => document.body.classList.toggle("dropping", shown);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    highlight(false);
    const files = event.dataTransfer?.files ?? [];
    if (files.length > 1) throw new Error("Drop one file. A map that is made of several goes in a zip.");
    return upload(files[0]);
  });
}

/** @param {File | undefined} file */
async function upload(file) {
  if (!file || !mayLeave()) return;
  const given = [...part("import-options").querySelectorAll("input")].filter(({ value }) => value.trim());
  const query = new URLSearchParams(given.map(({ name, value }) => [name, value.trim()]));
  await loadList();
  const [stem, taken] = [idFrom(file.name.replace(/\.\w+$/, "")), new Set(stored.map(({ id }) => id))];
  const id = taken.has(stem) ? numbered(stem, taken) : stem;
  const route = query.size > 0 ? `${mapRoute(id)}?${query}` : mapRoute(id);
  const response = await send("PUT", route, { body: file }).catch(async (error) => {
    if (error instanceof Refusal && error.problem.pointer) await showFault(file, error);
    throw new Error(`${file.name}: ${error.message}`);
  });
  /** @type {MapSummary} */
  const { warnings } = await response.json();
  await loadList();
  await openStored(id, warnings);
}

/** A map id that resembles a name. */
const idFrom = (/** @type {string} */ name) =>
  name
    .match(/[A-Za-z\d]+/g)
    ?.join("-")
    .slice(0, 48) ?? "map";

/**
 * Draws a refused file with its fault marked, where it is one of navd's own documents.
 * @param {File} file
 * @param {Refusal} refusal
 */
async function showFault(file, { problem: { code, detail, pointer } }) {
  const document = await new Response(file).json().catch(() => undefined);
  if (!Array.isArray(document?.walkable)) return;
  await showRefused({ ...drawablePart(document), name: file.name }, { code, detail, pointer: pointer ?? "" });
}

async function save() {
  input("save-id").value = state.stage.mapId ?? idFrom(state.source.name ?? "");
  const way = await ask("save-dialog");
  const id = input("save-id").value.trim();
  if (way === "store") {
    const replacesAnother = id !== state.stage.mapId && (await list("v1/maps")).some((map) => map.id === id);
    if (replacesAnother && !confirm(`Replace the stored map "${id}"?`)) return;
    await send("PUT", mapRoute(id), { body: state.source });
    state.stage.mapId = id;
    await loadList();
    showList();
  } else if (way === "download") {
    const href = URL.createObjectURL(new Blob([JSON.stringify(state.source)], { type: "application/json" }));
    make("a", { href, download: `${id}.json` }).click();
    URL.revokeObjectURL(href);
  }
  if (way) update({ unsaved: false });
}
