// Files that are chosen or dropped.

import { during, mapRoute, Refusal, refusedWith, send } from "../api.js";
import { button, find, input } from "../dom.js";
import { idFrom, numbered } from "../ids.js";
import { isometricNotices } from "../isometric.js";
import { mayLeave } from "../leaving.js";
import { drawablePart } from "../refused.js";
import { openStored, showRefused } from "../stage.js";
import { storedMaps } from "./maps.js";

/** @import { MapSummary } from "navd-api" */

export function startUpload() {
  button("open").onclick = () => input("file").click();
  input("file").onchange = () => {
    const [file] = input("file").files ?? [];
    input("file").value = "";
    return upload(file);
  };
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
  const options = find("import-options", HTMLFormElement);
  const given = [...new FormData(options)].map(([name, value]) => [name, `${value}`.trim()]);
  const query = new URLSearchParams(given.filter(([, value]) => value));
  document.body.classList.add("loading");
  try {
    const { id, warnings } = await storeAsNew(file, query).catch(async (error) => {
      if (error instanceof Refusal && error.problem.pointer) await showFault(file, error);
      return during(file.name)(error);
    });
    options.reset();
    await openStored(id, [...(await isometricNotices(file)), ...warnings]);
  } finally {
    document.body.classList.remove("loading");
  }
}

/**
 * Stores a file under an unused id that is made from its name.
 * @param {File} file
 * @param {URLSearchParams} query
 * @returns {Promise<MapSummary>}
 */
async function storeAsNew(file, query) {
  const [stem, taken] = [idFrom(file.name.replace(/\.\w+$/, "")), new Set((await storedMaps()).map(({ id }) => id))];
  for (;;) {
    const id = taken.has(stem) ? numbered(stem, taken) : stem;
    const route = query.size > 0 ? `${mapRoute(id)}?${query}` : mapRoute(id);
    try {
      return await (await send("PUT", route, { body: file, headers: { "If-None-Match": "*" } })).json();
    } catch (error) {
      if (!refusedWith(error, 412)) throw error;
      taken.add(id);
    }
  }
}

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
