import { parseIfJson } from '$lib/base/json';
import { ModelError } from '../model';
import { inBatches } from './batches';
import type { Endpoint } from './endpoint';
import { cutShort, notAModelServer, refused, unreachable } from './failures';

/** How long a server may send nothing. A local one may read a long prompt for minutes before it answers. */
const TIMEOUT_SECONDS = { hosted: 180, local: 600 };

/**
 * One request to a model server, with its response. Adapters use its `fetch` and `signal`. It keeps the real cause
 * of a failure, because the SDKs drop error bodies and end an aborted stream as if it were complete.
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
    timeoutSeconds = TIMEOUT_SECONDS[endpoint.preset.local ? 'local' : 'hosted'],
  ) {
    caller.throwIfAborted();
    caller.addEventListener('abort', () => this.close(), { signal: this.signal });
    // Ticks are counted instead of reading the time, so that time asleep does not count.
    this.#clock = setInterval(() => {
      if (++this.#silentSeconds < timeoutSeconds) return;
      const message = `${endpoint.name} sent nothing for ${timeoutSeconds} seconds. Check that it is working, then try again.`;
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
      throw (this.#failure = refused(this.endpoint, {
        ...refusal,
        body: parseIfJson(await response.text()),
      }));
    }
    return new Response(response.body && inBatches(response.body, () => this.resetTimeout()), response);
  };

  /** Restarts the idle timeout. Call it whenever data arrives. */
  resetTimeout(): void {
    this.#silentSeconds = 0;
  }

  /** Turns an error from this exchange into the one to throw: a ModelError, or the reason of the caller's abort. */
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
  /** With a body, the request is a POST. */
  body?: unknown;
  /** These replace the usual bearer token. */
  headers?: Record<string, string>;
  timeoutSeconds?: number;
}

/** Calls a JSON route, such as the list of models. `path` is relative to the base address, and may start with `../`. */
export async function fetchJson<T>(
  endpoint: Endpoint,
  path: string,
  signal: AbortSignal,
  { body, headers = bearer(endpoint), timeoutSeconds = 20 }: JsonRequest = {},
): Promise<T> {
  const exchange = new Exchange(endpoint, signal, timeoutSeconds);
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
