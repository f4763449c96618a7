// Saving the draft, without overwriting anyone's work unasked.

import { during, mapRoute, refusedWith, send } from "../api.js";
import { ask, button, input, make, part } from "../dom.js";
import { idFrom } from "../ids.js";
import { on, state, update } from "../state.js";
import { queue } from "../tasks.js";

/** @import { MapDocument, MapSummary } from "navd-api" */

const inOrder = queue();

export function startSave() {
  button("save").onclick = save;
  addEventListener("beforeunload", (event) => state.unsaved && event.preventDefault());
  on(["stage", "unsaved"], () => {
    button("save").disabled = state.stage.kind === "refused";
    part("unsaved").hidden = !state.unsaved;
  });
}

async function save() {
  input("save-id").value = state.origin?.id ?? idFrom(state.source.name ?? "");
  const way = await ask("save-dialog");
  if (!way) return;
  const id = input("save-id").value.trim();
  // The user may edit on, or open another map, while this one is on its way.
  const { source, opening, origin } = state;
  const isStillOpen = () => opening === state.opening;
  if (way === "download") {
    download(id, source);
    return update({ unsaved: false });
  }
  await inOrder(async () => {
    const known = isStillOpen() ? state.origin : origin;
    const revision = await store(id, source, known?.id === id ? known.revision : undefined).catch(
      during(`"${id}" was not saved`),
    );
    if (revision === undefined || !isStillOpen()) return;
    update({ origin: { id, revision }, unsaved: state.unsaved && source !== state.source });
  });
}

/**
 * Gives the new revision, or nothing if the user would rather not replace what is there.
 * @param {string} id
 * @param {MapDocument} source
 * @param {number | undefined} expected The revision that is to be replaced, if any.
 */
async function store(id, source, expected) {
  /** @type {(headers?: Record<string, string>) => Promise<MapSummary>} */
  const put = async (headers) => (await send("PUT", mapRoute(id), { body: source, headers })).json();
  try {
    return (await put(expected === undefined ? { "If-None-Match": "*" } : { "If-Match": `"${expected}"` })).revision;
  } catch (error) {
    if (!refusedWith(error, 412)) throw error;
    const warning =
      expected === undefined
        ? `Replace the stored map "${id}"?`
        : `"${id}" has been changed or deleted from elsewhere since you opened it. Overwrite that? To keep both, cancel and save under another id.`;
    return confirm(warning) ? (await put()).revision : undefined;
  }
}

/**
 * @param {string} id
 * @param {MapDocument} source
 */
function download(id, source) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(source)], { type: "application/json" }));
  make("a", { href, download: `${id}.json` }).click();
  URL.revokeObjectURL(href);
}
