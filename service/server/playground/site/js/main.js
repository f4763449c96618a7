// Puts the page together.

import { drawAgents, drawStunned } from "./draw/agents.js";
import { drawBreakable, drawHealthBars } from "./draw/damage.js";
import { drawFixtures, drawFloor, drawNames } from "./draw/map.js";
import { drawShots } from "./draw/shots.js";
import { drawTrails } from "./draw/trails.js";
import { drawTriggerCounts, drawTriggers } from "./draw/triggers.js";
import { drawCrosshair, startInput } from "./input.js";
import { startActivity } from "./panels/activity.js";
import { startAddress } from "./panels/address.js";
import { startBake } from "./panels/bake.js";
import { startBanners } from "./panels/banners.js";
import { startCurl } from "./panels/curl.js";
import { startDimension } from "./panels/dimension.js";
import { doorTool } from "./panels/doors.js";
import { drawEnds, endsTool, startEnds } from "./panels/ends.js";
import { startFocus } from "./panels/focus.js";
import { startHorde } from "./panels/horde.js";
import { drawSenses, inspectTool, startInspector } from "./panels/inspector.js";
import { startKey } from "./panels/key.js";
import { startMaps } from "./panels/maps.js";
import { startMode } from "./panels/mode.js";
import { drawNotices, startNotices } from "./panels/notices.js";
import { drawPaths, startPath } from "./panels/path.js";
import { drawCast, startPlay } from "./panels/play.js";
import { drawPlayer, playerTool, startPlayer } from "./panels/player.js";
import { drawProbe, startProbe } from "./panels/probe.js";
import { startRadius } from "./panels/radius.js";
import { startSave } from "./panels/save.js";
import { drawSelection, selectTool, startSelection } from "./panels/selection.js";
import { drawSketch, sketchTool, startSketch } from "./panels/sketch.js";
import { drawTrace } from "./panels/trace.js";
import { startUpload } from "./panels/upload.js";
import { drawGraph, startView } from "./panels/view.js";
import { startWatch } from "./panels/watch.js";
import { leave, reconnectLater } from "./stage.js";
import { startViewport } from "./viewport.js";

const marks = [drawStunned, drawShots, drawHealthBars, drawTriggerCounts, drawCast, drawPlayer];

startBanners();
startKey();
startCurl();
startViewport({
  ground: [drawFloor, drawGraph, drawTriggers, drawFixtures, drawNames],
  scene: [
    drawBreakable,
    drawTrails,
    drawSenses,
    drawTrace,
    drawPaths,
    drawEnds,
    drawAgents,
    ...marks,
    drawSelection,
    drawSketch,
    drawNotices,
    drawCrosshair,
  ],
  overSpace: [drawSenses, drawTrace, ...marks, drawEnds, drawProbe, drawCrosshair],
});
startInput([
  { grab: endsTool.grab },
  sketchTool,
  selectTool,
  doorTool,
  playerTool,
  inspectTool,
  { click: endsTool.click },
]);
startMode();
startFocus();
startNotices();
startView();
startRadius();
startBake();
startEnds();
startDimension();
startMaps();
startUpload();
startSave();
startPath();
startProbe();
startSketch();
startSelection();
startPlay();
startHorde();
startPlayer();
startInspector();
startActivity();
startWatch();

addEventListener("pagehide", leave);
addEventListener("pageshow", ({ persisted }) => persisted && reconnectLater());
startAddress();
