// An isometric Tiled map looks unlike itself here. Its map document does not say that it was one, but its file does.

import { gunzipSync, unzipSync } from "../vendor/fflate.js";

/** @import { Warning } from "navd-api" */

const ISOMETRIC = /orientation"?\s*[=:]\s*["']isometric["']/;
const TILED_NAME = /\.(tmx|tmj|json|xml)(\.gz)?$/i;

/** @type {Warning} */
const NOTICE = {
  code: "isometric",
  pointer: "",
  detail:
    "This isometric map is drawn from above, in the coordinates that Tiled gives its objects. Its cells are squares here, so distances are true.",
};

/** @param {File} file One that navd has accepted, and so is of a size to unpack. */
export async function isometricNotices(file) {
  const isZip = /\.zip$/i.test(file.name);
  if (!isZip && !TILED_NAME.test(file.name)) return [];
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const texts = isZip
      ? Object.values(unzipSync(bytes, { filter: ({ name }) => TILED_NAME.test(name) }))
      : [/\.gz$/i.test(file.name) ? gunzipSync(bytes) : bytes];
    return texts.some((text) => ISOMETRIC.test(new TextDecoder().decode(text))) ? [NOTICE] : [];
  } catch {
    // The file is not what its name says, which navd does not mind.
    return [];
  }
}
