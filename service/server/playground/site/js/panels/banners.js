// Banners over the map: one for a failure, and one for news.

import { hooks, messageOf, Silence } from "../api.js";
import { button, part } from "../dom.js";
import { on, state, update } from "../state.js";

/** @type {{ error: unknown, at: number } | undefined} */
let failure;

export function startBanners() {
  // Every act that fails ends here, so none can fail in silence.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    showFailure(event.reason);
  });
  addEventListener("error", ({ error }) => error && showFailure(error));
  button("dismiss").onclick = dismiss;
  on(["stage"], dismiss);
  // A failure is over once a later act works. A silence is over once anything is answered.
  hooks.succeeded = (sentAt, quiet) => {
    if (failure && sentAt > failure.at && (!quiet || failure.error instanceof Silence)) dismiss();
  };

  button("close-note").onclick = () => update({ note: undefined });
  button("remedy").onclick = () => state.note?.remedy?.apply();
  on(["note"], () => {
    part("note").hidden = !state.note;
    part("note-text").textContent = state.note?.text ?? "";
    button("remedy").hidden = !state.note?.remedy;
    button("remedy").textContent = state.note?.remedy?.name ?? "";
  });
}

/** @param {unknown} error */
function showFailure(error) {
  failure = { error, at: performance.now() };
  part("alert-text").textContent = messageOf(error);
  part("alert").hidden = false;
}

function dismiss() {
  failure = undefined;
  part("alert").hidden = true;
}
