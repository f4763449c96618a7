// Puts the page together.

import { onChoice } from "./dom.js";
import { drawAgents } from "./draw/agents.js";
import { drawFixtures, drawFloor, drawNames } from "./draw/map.js";
import { drawTrails } from "./draw/trails.js";
import { drawCrosshair, startInput } from "./input.js";
import { startActivity } from "./panels/activity.js";
import { startConnection } from "./panels/connection.js";
import { drawSenses, inspectTool, startInspector } from "./panels/inspector.js";
import { mayLeave, openFirstMap, startMaps } from "./panels/maps.js";
import { drawNotices, startNotices } from "./panels/notices.js";
import { drawPaths, endsTool, startPath } from "./panels/path.js";
import { drawCast, startPlay } from "./panels/play.js";
import { drawPlayer, playerTool, startPlayer } from "./panels/player.js";
import { doorTool, drawSelection, selectTool, startSelection } from "./panels/selection.js";
import { drawSketch, sketchTool, startSketch } from "./panels/sketch.js";
import { drawTrace } from "./panels/trace.js";
import { drawGraph, startView } from "./panels/view.js";
import { startWatch } from "./panels/watch.js";
import { leave } from "./stage.js";
import { on, state, update } from "./state.js";
import { repaint, startViewport } from "./viewport.js";

function showMode() {
  for (const section of document.querySelectorAll("section")) {
    if (section.dataset.modes) section.hidden = !section.dataset.modes.split(" ").includes(state.mode);
  }
  for (const controls of document.querySelectorAll("fieldset")) {
    if (controls.dataset.needs === "draft") controls.disabled = state.stage.kind !== "draft";
  }
  repaint();
}

startNotices();
startConnection();
startViewport({
  ground: [drawFloor, drawGraph, drawFixtures, drawNames],
  scene: [
    drawTrails,
    drawSenses,
    drawTrace,
    drawPaths,
    drawAgents,
    drawCast,
    drawPlayer,
    drawSelection,
    drawSketch,
    drawNotices,
    drawCrosshair,
  ],
});
startInput([
  { grab: endsTool.grab },
  sketchTool,
  selectTool,
  inspectTool,
  doorTool,
  playerTool,
  { click: endsTool.click },
]);
startView();
startMaps();
startPath();
startSketch();
startSelection();
startPlay(mayLeave);
startPlayer();
startInspector();
startActivity();
startWatch(mayLeave);

onChoice("mode", (/** @type {typeof state.mode} */ mode) => update({ mode }));
on(["mode", "stage"], showMode);
showMode();
addEventListener("pagehide", leave);
openFirstMap();
