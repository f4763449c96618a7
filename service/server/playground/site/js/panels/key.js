// Asks for the key, where the server wants one.

import { hasKey, hooks, setKey } from "../api.js";
import { ask, button, input, part } from "../dom.js";

/** @type {Promise<boolean> | undefined} Shared by all the calls that are waiting for a key. */
let asking;
/** Once the user has closed the dialog without a key, only the button brings it back. */
let hasDeclined = false;

export function startKey() {
  hooks.needsKey = async () =>
    !hasDeclined && askForKey(hasKey() ? "That key was not accepted." : "A read key is enough to look and watch.");
  button("change-key").hidden = !hasKey();
  button("change-key").onclick = async () =>
    (await askForKey("The page reloads with the new key.")) && location.reload();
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
