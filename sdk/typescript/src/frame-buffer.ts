import { blend, teleported } from "./blend.js";
import type { AgentState, Frame } from "./generated/types.js";
import { agentsOf } from "./packed.js";

/** The milliseconds over which a frame's earliness or lateness is made up, so that jitter hardly shows in speeds. */
const CATCH_UP = 500;

export interface FrameBufferOptions {
  /** The milliseconds by which drawing lags the frames. It should cover two gaps between them. Default 100. */
  delay?: number;
}

/** All the agents of a frame, and when to show them. */
interface Keyframe {
  /** On the caller's clock. */
  due: number;
  agents: Map<string, AgentState>;
  /** Those that did not travel here from the keyframe before. */
  jumped: Set<string>;
}

/** Turns a session's frames into smooth motion, by drawing a little in the past, between two frames that have come. */
export class FrameBuffer {
  /** As in the options. A change takes effect over the frames that follow. */
  delay: number;
  #keyframes: Keyframe[] = [];
  #last: Pick<Frame, "id" | "epoch" | "time"> | undefined;

  constructor({ delay = 100 }: FrameBufferOptions = {}) {
    if (!(delay >= 0 && delay < Infinity))
      throw new RangeError(`the delay must be 0 or more milliseconds, not ${delay}`);
    this.delay = delay;
  }

  /** Takes the next frame, in any form, which arrived at `now` milliseconds. One older than the last is ignored. */
  push(frame: Frame, now = performance.now()): void {
    const [last, previous] = [this.#last, this.#keyframes.at(-1)];
    const isSameSession = last?.id === frame.id;
    if (isSameSession && (frame.epoch - last.epoch || frame.time - last.time) < 0) return;
    // A frame of what changed always has `removed`.
    const agents = new Map(frame.removed && isSameSession ? previous?.agents : undefined);
    for (const id of frame.removed ?? []) agents.delete(id);
    for (const agent of agentsOf(frame)) agents.set(agent.id, agent);
    this.#last = { id: frame.id, epoch: frame.epoch, time: frame.time };

    if (!previous || !isSameSession || frame.epoch !== last.epoch) {
      this.#keyframes = [{ due: now + this.delay, agents, jumped: new Set() }];
      return;
    }
    const seconds = frame.time - last.time;
    const jumped = new Set(frame.events.flatMap(({ type, agent }) => (type === "spawned" && agent) || []));
    for (const [id, agent] of agents) {
      const before = previous.agents.get(id);
      if (before && teleported(before, agent, seconds)) jumped.add(id);
    }
    this.#keyframes.splice(0, this.#shownAt(now));
    this.#keyframes.push({ due: this.#schedule(previous, 1000 * seconds, now), agents, jumped });
  }

  /** Gives the agents to draw at `now` milliseconds. Where no later frame has come, they stand as in the last. */
  sample(now = performance.now()): AgentState[] {
    const shown = this.#shownAt(now);
    const [from, to] = [this.#keyframes[shown], this.#keyframes[shown + 1]];
    if (!from) return [];
    if (!to || now <= from.due) return [...from.agents.values()];
    const share = (now - from.due) / (to.due - from.due);
    return Array.from(from.agents.values(), (agent) => {
      const next = to.agents.get(agent.id);
      return !next || next === agent || to.jumped.has(agent.id) ? agent : blend(agent, next, share);
    });
  }

  /** The index of the last keyframe that is due, or else of the first. */
  #shownAt(now: number): number {
    const coming = this.#keyframes.findIndex(({ due }) => due > now);
    return Math.max((coming < 0 ? this.#keyframes.length : coming) - 1, 0);
  }

  /** When to show a frame that is `gap` milliseconds of the session after the one before. */
  #schedule(previous: Keyframe, gap: number, now: number): number {
    const wanted = now + this.delay;
    if (previous.due <= now) {
      // The agents have been standing, through a pause or a stall. They set off again from there, with no jump.
      previous.due = Math.max(wanted - gap, now);
      return wanted;
    }
    const steady = previous.due + gap;
    const eased = steady + (wanted - steady) * Math.min(gap / CATCH_UP, 1);
    // Frames that come faster than time passes, as after a stall, must not build up a backlog.
    return Math.max(Math.min(eased, wanted + this.delay), previous.due);
  }
}
