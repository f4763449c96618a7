import type { Frame, StreamOptions } from "./generated/types.js";

/** Where a reader is in a stream, so that a new connection carries on as if the old one had not broken. */
export class Cursor {
  #packedIds: string[] = [];
  #shown = new Set<string>();
  #newConnection = true;

  constructor(readonly options: StreamOptions) {}

  /** The query string for a new connection. */
  resume(): StreamOptions {
    this.#newConnection = true;
    return this.options;
  }

  advance(frame: Frame): Frame {
    this.options.epoch = frame.epoch;
    this.options.after = frame.seq;
    if (frame.packed) {
      this.#packedIds = frame.packed.ids ?? this.#packedIds;
      frame.packed.ids = this.#packedIds;
    }
    if (this.options.agents === "changed") {
      const ids = new Set(frame.packed ? this.#packedIds : frame.agents.map((agent) => agent.id));
      // A connection starts with every agent, and cannot tell who left before it.
      if (this.#newConnection) frame.removed = [...this.#shown].filter((id) => !ids.has(id));
      frame.removed ??= [];
      for (const id of frame.removed) this.#shown.delete(id);
      for (const id of ids) this.#shown.add(id);
    }
    this.#newConnection = false;
    return frame;
  }
}
