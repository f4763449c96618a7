import { Channel, type ChannelOptions } from "./channel.js";
import { hasCode } from "./errors.js";
import { Questions } from "./generated/questions.js";
import type {
  AgentInsight,
  Clock,
  Command,
  CommandsReply,
  Event,
  EventList,
  Frame,
  FrameOptions,
  Ticket,
} from "./generated/types.js";
import type { With3D } from "./points.js";
import { freshKey } from "./retry.js";
import { type FollowOptions, follow } from "./stream.js";
import { type CallOptions, member, type Transport } from "./transport.js";

export const SESSIONS = "/v1/sessions";

export interface SendOptions extends CallOptions {
  /** By default a new one. */
  idempotencyKey?: string;
}

/** A running world. Step it from one place at a time. */
export class Session extends Questions {
  #seq: number;

  constructor(
    transport: Transport,
    /** The last frame that a call gave. Streams leave it alone. */
    public frame: Frame,
  ) {
    super(transport, member(SESSIONS, frame.id), frame.id);
    this.#seq = frame.seq;
  }

  /** Fetches the current frame, which has no events. */
  async refresh({ signal, ...query }: FrameOptions & CallOptions = {}): Promise<Frame> {
    return this.#keep(await this.transport.json({ route: this.route, query, signal }));
  }

  /** Lets the server run the session, or takes it back for stepping. */
  async setClock(clock: Clock, { signal, ...query }: FrameOptions & CallOptions = {}): Promise<Frame> {
    const body = JSON.stringify({ clock });
    return this.#keep(await this.transport.json({ method: "PATCH", route: this.route, query, body, signal }));
  }

  /**
   * Applies the commands and runs the ticks, exactly once even where an answer is lost. It is refused as `wrong_tick`
   * where something else has stepped the session: `refresh` catches up.
   */
  async step(ticks = 1, commands: With3D<Command>[] = [], options: FrameOptions & CallOptions = {}): Promise<Frame> {
    const { signal, ...query } = options;
    const [tick, seq, route] = [this.frame.tick, this.#seq, `${this.route}/step`];
    const body = this.transport.encode("StepRequest", { commands, ticks, expect_tick: tick });
    try {
      // With no ticks, `expect_tick` would let the commands through a second time.
      const repeatable = ticks > 0;
      const frame = await this.transport.json<Frame>({ method: "POST", route, query, body, repeatable, signal });
      // An empty list is left out, but it is what tells such a frame from a whole one.
      if (query.agents === "changed") frame.removed ??= [];
      return this.#keep(frame);
    } catch (error) {
      if (!hasCode(error, "wrong_tick") || !error.inDoubt) throw error;
      const frame = await this.transport.json<Frame>({ route: this.route, query, signal });
      if (frame.tick !== tick + ticks) throw error;
      return this.#keep({ ...frame, events: await this.#eventsAfter(seq, signal) });
    }
  }

  /** Applies the commands before the next tick, exactly once, on either clock. */
  async send(
    commands: With3D<Command>[],
    { idempotencyKey = freshKey(), signal }: SendOptions = {},
  ): Promise<CommandsReply> {
    const reply = await this.transport.json<CommandsReply>({
      method: "POST",
      route: `${this.route}/commands`,
      headers: { "Idempotency-Key": idempotencyKey },
      body: this.transport.encode("CommandsRequest", { commands }),
      signal,
    });
    this.#seq = Math.max(this.#seq, reply.events.at(-1)?.seq ?? 0);
    return reply;
  }

  /**
   * Gives the current frame and those that follow, until the session is deleted. A broken connection is opened again
   * for as long as it takes, and no event is lost or repeated.
   */
  frames(options: FollowOptions = {}): AsyncGenerator<Frame> {
    return follow(this.transport, `${this.route}/stream`, options);
  }

  /** Opens a WebSocket, on which frames come in and commands go out. */
  async connect(options: ChannelOptions): Promise<Channel> {
    const channel = new Channel(this.transport, this.route, options);
    await channel.opened;
    return channel;
  }

  /** Gives a page of past events. */
  events(after = 0, { limit, signal }: { limit?: number } & CallOptions = {}): Promise<EventList> {
    return this.transport.json({ route: `${this.route}/events`, query: { after, limit }, signal });
  }

  /** Tells what an agent knows and intends. */
  async agent(id: string, { signal }: CallOptions = {}): Promise<AgentInsight> {
    return this.transport.json({ route: member(`${this.route}/agents`, id), signal });
  }

  /** Gives the whole session for `restore`, unparsed so that nothing in it can change. */
  snapshot({ signal }: CallOptions = {}): Promise<string> {
    return this.transport.text({ route: `${this.route}/snapshot`, signal });
  }

  /** Gives a short-lived pass with which a browser opens this session's stream. */
  ticket({ signal }: CallOptions = {}): Promise<Ticket> {
    return this.transport.json({ method: "POST", route: `${this.route}/tickets`, signal });
  }

  /** Ends the session and its streams. */
  delete({ signal }: CallOptions = {}): Promise<void> {
    return this.transport.delete({ route: this.route, signal });
  }

  async #eventsAfter(seq: number, signal?: AbortSignal): Promise<Event[]> {
    const { items, next } = await this.events(seq, { signal });
    return next ? items.concat(await this.#eventsAfter(Number(next), signal)) : items;
  }

  #keep(frame: Frame): Frame {
    this.frame = frame;
    this.#seq = frame.seq;
    return frame;
  }
}
