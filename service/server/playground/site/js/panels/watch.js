// Attaching to the sessions on the server.

import { list, sessionRoute } from "../api.js";
import { button, make, part } from "../dom.js";
import { mayLeave } from "../leaving.js";
import { watch } from "../stage.js";
import { on, state } from "../state.js";
import { coalesced } from "../tasks.js";

/** @import { SessionSummary } from "navd-api" */

export function startWatch() {
  const refresh = coalesced(async () => {
    if (state.mode !== "watch") return;
    /** @type {SessionSummary[]} */
    const sessions = await list("v1/sessions");
    const others = sessions.filter(({ id }) => state.stage.kind !== "draft" || sessionRoute(id) !== state.stage.route);
    part("sessions").replaceChildren(...others.map(listItem));
    if (others.length === 0) part("sessions").append(make("li", {}, "No other session is running."));
  });
  button("refresh-sessions").onclick = refresh;
  on(["mode", "stage"], refresh);
}

/** @param {SessionSummary} session */
function listItem({ id, map, clock, tick_rate }) {
  const pace = clock === "realtime" ? `${tick_rate} ticks a second` : "stepped by its client";
  const about = make("div", { className: "hint" }, map ? `${map}, ${pace}` : pace);
  const ariaCurrent = `${sessionRoute(id) === state.stage.route}`;
  const onclick = () => mayLeave() && watch(id);
  return make("li", {}, make("button", { type: "button", ariaCurrent, onclick }, id, about));
}
