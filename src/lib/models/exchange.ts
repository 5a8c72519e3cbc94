import { parsed } from '$lib/base/json';
import type { Endpoint } from './endpoint';
import { cutShort, notAModelServer, refused, unreachable } from './failures';
import { ModelError } from './model';
import { inPortions } from './portions';

/** A local server may read a long prompt for minutes before it says anything. */
const PATIENCE_SECONDS = { hosted: 180, local: 600 };

/**
 * One call to a model server. It lends an SDK its `fetch` and `signal`, and remembers what went wrong,
 * because the SDKs drop error bodies and end an aborted stream as if it were complete.
 */
export class Exchange {
  readonly #controller = new AbortController();
  readonly #clock: ReturnType<typeof setInterval>;
  readonly signal = this.#controller.signal;
  #failure: ModelError | undefined;
  #silentSeconds = 0;

  constructor(
    readonly endpoint: Endpoint,
    private readonly caller: AbortSignal,
    patience = PATIENCE_SECONDS[endpoint.preset.local ? 'local' : 'hosted'],
  ) {
    caller.throwIfAborted();
    caller.addEventListener('abort', () => this.close(), { signal: this.signal });
    // Ticks are counted instead of reading the time, so that time asleep does not count.
    this.#clock = setInterval(() => {
      if (++this.#silentSeconds < patience) return;
      const message = `${endpoint.name} sent nothing for ${patience} seconds. Check that it is working, then try again.`;
      this.#failure = new ModelError('stalled', message);
      this.close();
    }, 1000);
  }

  readonly fetch = async (url: RequestInfo | URL, init: RequestInit = {}): Promise<Response> => {
    // Gemini and Mistral fail the CORS preflight on the SDKs' telemetry headers.
    const headers = [...new Headers(init.headers)].filter(
      ([name]) => !/^(x-stainless-|user-agent$)/.test(name),
    );
    let response: Response;
    this.#failure = undefined;
    try {
      response = await fetch(url, { ...init, headers, signal: this.signal, cache: 'no-store' });
    } catch (error) {
      if (this.signal.aborted) throw error;
      throw (this.#failure = await unreachable(this.endpoint));
    }
    if (!response.ok) {
      const refusal = { status: response.status, headers: response.headers };
      throw (this.#failure = refused(this.endpoint, { ...refusal, body: parsed(await response.text()) }));
    }
    return new Response(response.body && inPortions(response.body, () => this.heard()), response);
  };

  /** Notes a sign of life. */
  heard(): void {
    this.#silentSeconds = 0;
  }

  /** What to throw in place of an error that came out of this exchange. */
  explain(error: unknown): unknown {
    if (this.caller.aborted) return this.caller.reason;
    if (this.#failure) return this.#failure;
    if (error instanceof ModelError) return error;
    if (error instanceof SyntaxError) return notAModelServer(this.endpoint);
    // Both SDKs raise an error event of the stream with its body in `error`.
    const body = (error as { error?: unknown } | undefined)?.error;
    return body ? refused(this.endpoint, { body }) : cutShort(this.endpoint);
  }

  close(): void {
    clearInterval(this.#clock);
    this.#controller.abort();
  }
}

interface JsonRequest {
  /** Sent by POST. */
  body?: unknown;
  /** In place of the usual bearer token. */
  headers?: Record<string, string>;
  patience?: number;
}

/** Calls a route beside the chat protocol. `path` is relative to the base address, and may climb with `../`. */
export async function fetchJson<T>(
  endpoint: Endpoint,
  path: string,
  signal: AbortSignal,
  { body, headers = bearer(endpoint), patience = 20 }: JsonRequest = {},
): Promise<T> {
  const exchange = new Exchange(endpoint, signal, patience);
  const init: RequestInit = body
    ? {
        method: 'POST',
        body: JSON.stringify(body),
        headers: { ...headers, 'content-type': 'application/json' },
      }
    : { headers };
  // A browser withholds only `authorization` from the origin that a redirect leads to.
  if ('x-goog-api-key' in headers) init.redirect = 'error';
  try {
    const response = await exchange.fetch(new URL(path, `${endpoint.baseUrl}/`), init);
    return (await response.json()) as T;
  } catch (error) {
    throw exchange.explain(error);
  } finally {
    exchange.close();
  }
}

export function bearer({ key }: Endpoint): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}
