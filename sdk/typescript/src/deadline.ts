/** Aborts when the caller does, or when time runs out. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly #abort = () => this.#controller.abort();
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly signal = this.#controller.signal;

  constructor(private readonly caller?: AbortSignal) {
    caller?.throwIfAborted();
    caller?.addEventListener("abort", this.#abort);
  }

  async within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
    if (Number.isFinite(milliseconds)) this.#timer = setTimeout(this.#abort, milliseconds);
    try {
      return await work;
    } finally {
      clearTimeout(this.#timer);
    }
  }

  release(): void {
    this.caller?.removeEventListener("abort", this.#abort);
  }
}
