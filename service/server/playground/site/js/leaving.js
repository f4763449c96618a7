// Asks before anything that the user has made is lost.

import { state } from "./state.js";

export const mayDropEdits = () => !state.unsaved || confirm("This map has changes that are not saved. Discard them?");

export function mayLeave() {
  if (!state.played) return mayDropEdits();
  return confirm(`This ends your game${state.unsaved ? ", and discards the map's unsaved changes" : ""}. Go on?`);
}
