/** Requests to a Git host's API: the token, waiting for rate limits, and errors that name their cause. */
import type * as z from 'zod';
import { delay } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { TemporaryError } from '$lib/base/errors';
import { isObject, parseIfJson } from '$lib/base/json';
import { excerpt } from '$lib/base/text';
import type { HostOptions } from './host';

const MAX_WAITS = 5;
/** GitHub asks for a minute, and then for longer, when it does not say how long to wait. */
const UNSTATED_WAIT_MS = 60_000;
const SHORTEST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 3_600_000;

export interface Server {
  /** What messages call it, such as GitHub. */
  name: string;
  /** Every path is added to it, so the token goes nowhere else. */
  address: string;
  token?: string;
  /** A sentence that is added to the message when no answer comes. */
  unreachableHint?: string;
}

export interface ApiRequest {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Sent as JSON. The method is then POST unless another is given. */
  body?: unknown;
  accept?: string;
  /** What is asked for, to complete "GitHub has no …". */
  subject?: string;
  timeoutMs?: number;
  /** Recognises a rate limit that the status does not show. */
  isLimited?(answer: Answer): boolean;
}

export class Answer {
  #json?: unknown;

  constructor(
    readonly status: number,
    readonly headers: Headers,
    readonly bytes: Bytes,
  ) {}

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  /** The parsed body, or its text if it is not JSON. */
  get json(): unknown {
    return (this.#json ??= parseIfJson(new TextDecoder().decode(this.bytes)));
  }

  /** The host's own words for a refusal, which may be empty. */
  get reason(): string {
    if (!isObject(this.json)) return '';
    const { message, errors } = this.json;
    const details: unknown[] = Array.isArray(errors) ? errors : [];
    const parts = [message, ...details.map((detail) => (isObject(detail) ? detail.message : detail))];
    return excerpt(parts.filter((part) => part && typeof part === 'string').join(': '), 400);
  }
}

/** The host refused a request. */
export class HostError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly reason: string,
  ) {
    super(message);
  }
}

/** No answer came, or the server failed. A write may have been made all the same, so look before sending it again. */
export class NoAnswer extends TemporaryError {}

export class HostApi {
  #waitUntil = 0;
  #waiting = 0;

  constructor(
    readonly server: Server,
    private readonly options: HostOptions = {},
  ) {}

  get #tokenPlace(): string {
    return this.options.tokenPlace ?? `in Settings, under ${this.server.name}`;
  }

  /** Gives the body of a successful answer, and throws for any other. */
  async json<T>(path: string, schema: z.ZodType<T>, request: ApiRequest = {}): Promise<T> {
    return this.parse(this.accept(await this.send(path, request), request.subject), schema);
  }

  async bytes(path: string, request: ApiRequest = {}): Promise<Bytes> {
    return this.accept(await this.send(path, request), request.subject).bytes;
  }

  /** Gives an answer of any status. It repeats only a request that a rate limit turned away, which changed nothing. */
  async send(path: string, request: ApiRequest = {}): Promise<Answer> {
    for (let waits = 0; ; waits++) {
      await this.#waitForLimit();
      const answer = await this.#fetch(path, request);
      if (!isRateLimited(answer) && !request.isLimited?.(answer)) return answer;
      if (waits === MAX_WAITS) {
        const advice = this.server.token
          ? 'Try again later.'
          : `To raise it, add a token ${this.#tokenPlace}.`;
        throw new HostError(`${this.server.name}’s rate limit is reached. ${advice}`, 429, answer.reason);
      }
      this.#waitUntil = Math.max(this.#waitUntil, Date.now() + waitMs(answer.headers, waits));
    }
  }

  /** Throws unless the answer is a success. */
  accept(answer: Answer, subject?: string): Answer {
    if (answer.ok) return answer;
    const message = this.#explain(answer, subject ?? 'such repository');
    throw answer.status >= 500 ? new NoAnswer(message) : new HostError(message, answer.status, answer.reason);
  }

  parse<T>(answer: Answer, schema: z.ZodType<T>): T {
    const result = schema.safeParse(answer.json);
    if (result.success) return result.data;
    const { address, name } = this.server;
    throw new Error(`${address} did not answer as ${name}’s API does.`, { cause: result.error });
  }

  #explain({ status, headers, reason }: Answer, subject: string): string {
    const { name, token } = this.server;
    // A model may read this message, and a server or a proxy may quote the request.
    const said = reason && ` It said: ${token ? reason.replaceAll(token, '(the token)') : reason}`;
    if (status >= 500) return `${name} failed with status ${status}. Try again later.`;
    if (status === 404)
      return token
        ? `${name} has no ${subject}, or the token cannot see it.`
        : `${name} has no ${subject}. A private repository needs a token ${this.#tokenPlace}.`;
    if (status !== 401 && status !== 403) return `${name} refused the request with status ${status}.${said}`;
    if (!token) return `${name} needs a token for this. Add one ${this.#tokenPlace}.${said}`;
    if (status === 401)
      return `${name} refused the token, which may have expired. Replace it ${this.#tokenPlace}.`;
    if (headers.has('x-github-sso'))
      return `The organisation uses single sign-on. Authorise the token for it in ${name}’s settings.`;
    return `${name} does not let the token do this.${said}`;
  }

  /** Requests that run side by side all keep to one wait. */
  async #waitForLimit(): Promise<void> {
    if (this.#waitUntil <= Date.now()) return;
    this.#waiting++;
    try {
      for (let until = 0; until < this.#waitUntil;) {
        until = this.#waitUntil;
        this.options.onWait?.(until);
        await delay(until - Date.now(), this.options.signal);
      }
    } finally {
      if (--this.#waiting === 0) this.options.onWait?.(undefined);
    }
  }

  async #fetch(path: string, { method, body, accept, timeoutMs }: ApiRequest): Promise<Answer> {
    const { address, token, unreachableHint } = this.server;
    const { host, origin } = new URL(address);
    const headers = new Headers();
    if (token) headers.set('authorization', `Bearer ${token}`);
    if (accept) headers.set('accept', accept);
    if (body !== undefined) headers.set('content-type', 'application/json');
    const stop = this.options.finishesRequests ? undefined : this.options.signal;
    const signals = [stop, timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined];
    let response: Response, bytes: Bytes;
    try {
      response = await fetch(address + path, {
        method: method ?? (body === undefined ? 'GET' : 'POST'),
        headers,
        body: JSON.stringify(body),
        signal: AbortSignal.any(signals.filter((signal) => signal !== undefined)),
        credentials: 'omit',
        // Hosts let a branch be cached, which would hide a push, and private files do not belong in the browser's cache.
        cache: 'no-store',
      });
      bytes = new Uint8Array(await response.arrayBuffer());
    } catch (cause) {
      stop?.throwIfAborted();
      throw new NoAnswer(`${host} could not be reached. ${unreachableHint ?? ''}`.trim(), { cause });
    }
    // The browser has left the token out of such a redirect, so the answer would mislead.
    if (response.redirected && new URL(response.url).origin !== origin)
      throw new Error(
        `${host} sends requests on to ${new URL(response.url).origin}, which does not get the token. Check the address ${this.#tokenPlace}.`,
      );
    return new Answer(response.status, response.headers, bytes);
  }
}

/** Encodes a name that may hold slashes. It throws for one that would lead elsewhere in the API. */
export function encodePath(path: string): string {
  const parts = path.split('/');
  if (parts.some((part) => /^\.{0,2}$/.test(part)))
    throw new Error(`“${path}” is not a name that Git allows.`);
  return parts.map(encodeURIComponent).join('/');
}

function isRateLimited(answer: Answer): boolean {
  if (answer.status !== 403) return answer.status === 429;
  const { headers, reason } = answer;
  return (
    headers.has('retry-after') || headers.get('x-ratelimit-remaining') === '0' || /rate limit/i.test(reason)
  );
}

function waitMs(headers: Headers, earlierWaits: number): number {
  const after = Number(headers.get('retry-after') ?? NaN) * 1000;
  const isUsedUp = headers.get('x-ratelimit-remaining') === '0';
  const reset = isUsedUp ? Number(headers.get('x-ratelimit-reset') ?? NaN) * 1000 - Date.now() : NaN;
  // A time of reset that has passed means that this device's clock is ahead.
  const stated = [after, reset].find((ms) => ms > -SHORTEST_WAIT_MS);
  const growth = 2 ** earlierWaits;
  return Math.min(Math.max(stated ?? UNSTATED_WAIT_MS * growth, SHORTEST_WAIT_MS * growth), LONGEST_WAIT_MS);
}
