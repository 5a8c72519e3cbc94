/** A `fetch` for scripts that are replayed. A request that an earlier attempt made gets that attempt's response. */
export class RecordedFetch {
  /** By method and address, in the order sent. Undefined while no such script runs. */
  #responses: Map<string, Promise<Response>[]> | undefined;
  readonly #positions = new Map<string, number>();

  constructor(private readonly send: typeof fetch) {}

  readonly fetch: typeof fetch = async (input, init) => {
    if (!this.#responses) return this.send(input, init);
    const request = new Request(input, init);
    const key = `${request.method} ${request.url}`;
    const responses = this.#responses.get(key) ?? [];
    const position = this.#positions.get(key) ?? 0;
    this.#responses.set(key, responses);
    this.#positions.set(key, position + 1);
    const response = await (responses[position] ??= this.send(request));
    return Object.defineProperty(response.clone(), 'url', { value: response.url });
  };

  /** Call it before each attempt, the first included. */
  rewind(): void {
    this.#responses ??= new Map();
    this.#positions.clear();
  }

  end(): void {
    this.#responses = undefined;
  }
}
