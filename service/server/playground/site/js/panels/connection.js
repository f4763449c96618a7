// The key, and the last request as a curl command.

import { hasKey, hooks, setKey } from "../api.js";
import { ask, button, input, part } from "../dom.js";

/** @import { Call } from "../api.js" */

const SHOWN_CHARACTERS = 400;

/** @type {Promise<boolean> | undefined} Shared by all the calls that are waiting for a key. */
let asking;
/** Once the user has closed the dialog without a key, only the button brings it back. */
let hasDeclined = false;
let curl = "";

export function startConnection() {
  hooks.needsKey = async () =>
    !hasDeclined && askForKey(hasKey() ? "That key was not accepted." : "A read key is enough to look and watch.");
  hooks.called = (call) => {
    curl = asCurl(call);
    part("last-request").textContent = curl.slice(0, SHOWN_CHARACTERS);
  };
  button("change-key").hidden = !hasKey();
  button("change-key").onclick = async () =>
    (await askForKey("The page reloads with the new key.")) && location.reload();
  button("copy-curl").onclick = copy;
}

/** @param {string} reason */
function askForKey(reason) {
  asking ??= (async () => {
    part("key-reason").textContent = reason;
    input("key").value = "";
    const given = (await ask("key-dialog")) === "ok";
    if (given) setKey(input("key").value.trim());
    hasDeclined = !given;
    button("change-key").hidden = false;
    asking = undefined;
    return given;
  })();
  return asking;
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
