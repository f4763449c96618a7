import { Cursor } from "./cursor.js";
import { ApiError, hasCode, inDoubt, NavdError, NetworkError, TimedOutError } from "./errors.js";
import { flatten } from "./flatten.js";
import type { ClientMessage, Command, CommandsReply, Frame, Rect, ServerMessage, Ticket } from "./generated/types.js";
import type { With3D } from "./points.js";
import { backoff, freshKey, sleep } from "./retry.js";
import type { FollowOptions } from "./stream.js";
import type { Transport } from "./transport.js";

export interface ChannelOptions extends Omit<FollowOptions, "signal"> {
  /** Gets the current frame and those that follow. */
  onFrame: (frame: Frame) => void;
}

interface Pending {
  text: string;
  /** False where the message would do harm by arriving twice. */
  repeatable: boolean;
  sent: boolean;
  resolve: (reply: CommandsReply) => void;
  reject: (error: unknown) => void;
}

/** A session's WebSocket. It reconnects, resumes, and sends unanswered commands again under their old keys. */
export class Channel {
  /** Fulfilled once the session is deleted or `close` is called, and rejected where reconnecting is refused. */
  readonly closed: Promise<void>;
  /** Settles when the first connection opens, or cannot. */
  readonly opened: Promise<void>;
  readonly #closing = new AbortController();
  readonly #pending = new Map<unknown, Pending>();
  readonly #cursor: Cursor;
  #socket: WebSocket | undefined;
  #requests = 0;
  #onOpen = () => {};

  constructor(
    private readonly transport: Transport,
    private readonly route: string,
    private readonly options: ChannelOptions,
  ) {
    const { onFrame: _onFrame, onGap: _onGap, ...query } = options;
    this.#cursor = new Cursor(query);
    const open = new Promise<void>((resolve) => {
      this.#onOpen = resolve;
    });
    this.closed = this.#run().finally(() => this.close());
    this.opened = Promise.race([open, this.closed]);
  }

  /** Applies the commands before the next tick, exactly once and in the order of the calls. */
  send(commands: With3D<Command>[]): Promise<CommandsReply> {
    return this.#request({ type: "commands", commands, idempotency_key: freshKey() });
  }

  /**
   * Applies the commands and runs the ticks of a session on the manual clock. The frame goes to `onFrame`. Where the
   * connection breaks before the answer, the step is not sent again and fails in doubt.
   */
  step(ticks = 1, commands: With3D<Command>[] = []): Promise<CommandsReply> {
    return this.#request({ type: "step", ticks, commands });
  }

  /** Moves the part of the world that frames show. By default all of it. */
  async view(box?: With3D<Rect>, level?: number): Promise<void> {
    const region = box && (flatten("Rect", box, this.transport.up) as Rect);
    await this.#request({ type: "view", region, level });
    Object.assign(this.#cursor.options, { region: region && [...region.min, ...region.max].join(), level });
  }

  /** Hangs up. The session runs on. */
  close(): void {
    this.#closing.abort();
    this.#socket?.close();
    for (const { reject } of this.#pending.values()) reject(inDoubt(new NetworkError("the channel has closed")));
  }

  async #run(): Promise<void> {
    const { signal } = this.#closing;
    const Socket = this.transport.options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new NavdError("there is no global WebSocket: give the client one, such as the `ws` package's");
    let [wasOpen, failures] = [false, 0];
    try {
      while (!signal.aborted) {
        // A socket cannot send a key, or tell why it was refused. Asking for a ticket does both.
        const retries = wasOpen ? Number.POSITIVE_INFINITY : undefined;
        const route = `${this.route}/tickets`;
        const { ticket } = await this.transport.json<Ticket>({ method: "POST", route, retries, signal });
        signal.throwIfAborted();
        const url = this.transport.url(`${this.route}/stream`, { ...this.#cursor.resume(), ticket });
        const isOpen = await this.#converse(new Socket(url.replace(/^http/, "ws")) as WebSocket);
        for (const { sent, repeatable, reject } of this.#pending.values()) {
          if (sent && !repeatable) reject(inDoubt(new NetworkError("the channel broke before the answer came")));
        }
        wasOpen ||= isOpen;
        failures = isOpen ? 1 : failures + 1;
        if (!wasOpen && failures > this.transport.retries) {
          throw new NetworkError(`no WebSocket opens at ${this.transport.url(`${this.route}/stream`)}`);
        }
        await sleep(backoff(failures), signal);
      }
    } catch (error) {
      if (!signal.aborted && !(wasOpen && hasCode(error, "session_not_found"))) throw error;
    }
  }

  /** Lasts as long as the socket does, and tells whether it ever opened. */
  #converse(socket: WebSocket): Promise<boolean> {
    this.#socket = socket;
    let isOpen = false;
    const impatience = this.#afterTimeout(() => socket.close());
    socket.onopen = () => {
      clearTimeout(impatience);
      isOpen = true;
      this.#onOpen();
      for (const pending of this.#pending.values()) this.#transmit(pending);
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    return new Promise<boolean>((resolve) => {
      socket.onclose = socket.onerror = () => resolve(isOpen);
    }).finally(() => {
      clearTimeout(impatience);
      // What is sent from now on waits for the next socket.
      this.#socket = undefined;
    });
  }

  #receive(message: ServerMessage): void {
    if (this.#closing.signal.aborted) return;
    switch (message.type) {
      case "frame":
        this.options.onFrame(this.#cursor.advance(message));
        break;
      case "gap":
        this.options.onGap?.(message);
        break;
      case "ack": {
        const { type: _type, request_id, ...reply } = message;
        this.#pending.get(request_id)?.resolve(reply);
        break;
      }
      case "error":
        // The next connection, to the session's new node, sends it again.
        if (message.problem.code === "session_moving") this.#socket?.close();
        else this.#pending.get(message.request_id)?.reject(new ApiError(message.problem));
        break;
      case "end":
        if (message.reason === "deleted") this.close();
    }
  }

  async #request(message: With3D<ClientMessage>): Promise<CommandsReply> {
    if (this.#closing.signal.aborted) throw new NetworkError("the channel has closed");
    const id = ++this.#requests;
    const text = this.transport.encode("ClientMessage", { ...message, request_id: id });
    const answer = new Promise<CommandsReply>((resolve, reject) => {
      const pending = { text, repeatable: message.type !== "step", sent: false, resolve, reject };
      this.#pending.set(id, pending);
      this.#transmit(pending);
    });
    const impatience = this.#afterTimeout(() => {
      this.#pending.get(id)?.reject(inDoubt(new TimedOutError("no answer came on the channel in time")));
      this.#socket?.close();
    });
    return answer.finally(() => {
      clearTimeout(impatience);
      this.#pending.delete(id);
    });
  }

  #transmit(pending: Pending): void {
    if (!this.#socket || this.#socket.readyState !== this.#socket.OPEN) return;
    this.#socket.send(pending.text);
    pending.sent = true;
  }

  #afterTimeout(act: () => void): ReturnType<typeof setTimeout> | undefined {
    return Number.isFinite(this.transport.timeout) ? setTimeout(act, this.transport.timeout) : undefined;
  }
}
