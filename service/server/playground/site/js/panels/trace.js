// Plays back A*'s open and closed lists.

import { button, input, part } from "../dom.js";
import { colors, fill, stroke } from "../draw/pen.js";
import { ring } from "../geometry.js";
import { figure } from "../numbers.js";
import { pixelAt, projection } from "../projection.js";
import { question } from "../questions.js";
import { repaint } from "../viewport.js";

/** @import { Path, PathQuery, Trace, TraceNode } from "navd-api" */
/** @import { Layer } from "../viewport.js" */

const PLAY_SECONDS = 4;

/** @type {Trace | undefined} */
let trace;
/** @type {{ closed: TraceNode[], open: TraceNode[] }} The lists at the step being shown. */
let lists = { closed: [], open: [] };
let animation = 0;

/** @param {() => PathQuery | undefined} currentQuery */
export function startTrace(currentQuery) {
  button("trace-play").onclick = async () => {
    const query = currentQuery();
    if (!query) return;
    /** @type {Path | undefined} */
    const path = await question("path", { ...query, trace: true }, {});
    stopTrace();
    if (path?.trace) play(path.trace);
  };
  input("trace-step").oninput = () => {
    cancelAnimationFrame(animation);
    showStep(input("trace-step").valueAsNumber);
  };
}

export function stopTrace() {
  cancelAnimationFrame(animation);
  trace = undefined;
  part("trace").hidden = true;
  repaint();
}

/** @param {Trace} search */
function play(search) {
  trace = search;
  part("trace").hidden = false;
  input("trace-step").max = `${search.closed.length}`;
  const start = performance.now();
  const advance = () => {
    const share = Math.min((performance.now() - start) / (1000 * PLAY_SECONDS), 1);
    showStep(Math.round(share * search.closed.length));
    if (share < 1) animation = requestAnimationFrame(advance);
  };
  advance();
}

/** @param {number} step The number of nodes expanded so far. */
function showStep(step) {
  if (!trace) return;
  // A node joined the open list when its parent was expanded.
  const open = [...trace.closed.slice(step), ...trace.open].filter(({ parent }) => (parent ?? -1) < step);
  lists = { closed: trace.closed.slice(0, step), open };
  input("trace-step").valueAsNumber = step;
  const cut = trace.truncated ? " The lists were cut short." : "";
  part("trace-counts").textContent = `● ${figure(step)} closed, ◇ ${figure(open.length)} open.${cut}`;
  repaint();
}

/** @type {Layer} */
export function drawTrace(pen) {
  if (!trace) return;
  const [closed, open] = [lists.closed, lists.open].map((nodes) => nodes.filter(projection().shows));
  const size = trace.closed.length > 3000 ? 1.2 : 2.8;
  const marks = (/** @type {TraceNode[]} */ nodes, /** @type {number} */ radius, /** @type {number} */ sides) =>
    nodes.map((node) => ring(pixelAt(node), radius, sides));
  const branches = [...closed, ...open].map((node) => [node, lists.closed[node.parent ?? -1] ?? node].map(pixelAt));
  stroke(pen, branches, `${colors.astar}60`, 1);
  fill(pen, marks(closed, size, 8), colors.astar);
  stroke(pen, marks(open, size + 2, 4), colors.text, 1.2);
}
