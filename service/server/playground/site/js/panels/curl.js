// The last request, as a curl command.

import { hasKey, hooks } from "../api.js";
import { button, part } from "../dom.js";

/** @import { Call } from "../api.js" */

const SHOWN_CHARACTERS = 400;

let curl = "";

export function startCurl() {
  hooks.called = (call) => {
    curl = asCurl(call);
    part("last-request").textContent = curl.slice(0, SHOWN_CHARACTERS);
  };
  button("copy-curl").onclick = copy;
}

/** @param {Call} call */
function asCurl({ method, url, body, headers = {} }) {
  const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  const words = ["curl"];
  if (method !== (body ? "POST" : "GET")) words.push("-X", method);
  words.push(quoted(url.href));
  // The key itself is never put on the clipboard.
  if (hasKey()) words.push("-H", '"Authorization: Bearer $NAVD_API_KEY"');
  for (const [name, value] of Object.entries(headers)) words.push("-H", quoted(`${name}: ${value}`));
  if (body) words.push(...(body instanceof File ? ["--data-binary", quoted(`@./${body.name}`)] : ["-d", quoted(body)]));
  return words.join(" ");
}

async function copy() {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(curl);
  } else {
    // A page that is served without TLS from another machine has only the older way.
    part("last-request").textContent = curl;
    getSelection()?.selectAllChildren(part("last-request"));
    document.execCommand("copy");
  }
  button("copy-curl").textContent = "Copied";
  setTimeout(() => {
    button("copy-curl").textContent = "Copy as curl";
  }, 1200);
}
