import { hasCode } from "./errors.js";
import type { Frame, GapMessage, ServerMessage, StreamOptions } from "./generated/types.js";
import { backoff, sleep } from "./retry.js";
import { type CallOptions, Deadline, type Transport } from "./transport.js";

/** navd writes to an idle stream every 15 seconds. */
const SILENCE = 45_000;

export interface FollowOptions extends StreamOptions, CallOptions {
  /** Hears of events that the server no longer keeps. */
  onGap?: (gap: GapMessage) => void;
}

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
      for (const id of frame.removed ?? []) this.#shown.delete(id);
      for (const id of ids) this.#shown.add(id);
    }
    this.#newConnection = false;
    return frame;
  }
}

/** Follows a session by Server-Sent Events. Unlike `EventSource`, `fetch` can send a key. */
export async function* follow(transport: Transport, route: string, options: FollowOptions): AsyncGenerator<Frame> {
  const { signal, onGap, ...query } = options;
  const cursor = new Cursor(query);
  for (let reconnecting = false; ; reconnecting = true) {
    let response: Response;
    try {
      const retries = reconnecting ? Number.POSITIVE_INFINITY : undefined;
      response = await transport.send({ route, query: cursor.resume(), retries, signal }, async (open) => open);
    } catch (error) {
      if (reconnecting && hasCode(error, "session_not_found")) return;
      throw error;
    }
    for await (const message of messages(response, signal)) {
      if (message.type === "frame") yield cursor.advance(message);
      else if (message.type === "gap") onGap?.(message);
      else if (message.type === "end" && message.reason === "deleted") return;
    }
    await sleep(backoff(1), signal);
  }
}

/** Ends where the connection breaks or falls silent, or the caller gives up. */
async function* messages(response: Response, signal?: AbortSignal): AsyncGenerator<ServerMessage> {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const hangUp = () => reader.cancel().catch(() => {});
  let deadline: Deadline | undefined;
  let [unfinished, data] = ["", ""];
  try {
    deadline = new Deadline(signal);
    deadline.signal.addEventListener("abort", hangUp);
    for (;;) {
      const chunk = await deadline.within(SILENCE, reader.read()).catch(() => undefined);
      if (chunk?.value === undefined) return;
      const lines = chunk.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        if (line.startsWith("data:")) data += line.slice(5);
        else if (data && !line.trim()) {
          yield JSON.parse(data);
          data = "";
        }
      }
    }
  } finally {
    deadline?.release();
    await hangUp();
  }
}
