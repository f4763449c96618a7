import { Cursor } from "./cursor.js";
import { Deadline } from "./deadline.js";
import { hasCode } from "./errors.js";
import type { Frame, GapMessage, ServerMessage, StreamOptions } from "./generated/types.js";
import { backoff, sleep } from "./retry.js";
import type { CallOptions, Transport } from "./transport.js";

/** navd writes to an idle stream every 15 seconds. */
const SILENCE = 45_000;

export interface FollowOptions extends StreamOptions, CallOptions {
  /** Hears of events that the server no longer keeps. */
  onGap?: (gap: GapMessage) => void;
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
