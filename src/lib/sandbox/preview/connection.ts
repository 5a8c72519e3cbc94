/** The app's end of the line to a page's runtime (`runtime/port.ts`). Whatever arrives on it is untrusted. */
import { delay } from '$lib/base/async';
import { newId } from '$lib/base/ids';
import { deferred } from '../deferred';
import type { Message } from './messages';

/** How long the next page waits for the last writes of one that was closed, and how long they are still accepted. */
const CLOSING_MS = 200;
export const LINGER_MS = 5000;
/** A page that has gone and does not connect again within this time has not reloaded, but left its frame. */
const RELOAD_MS = 1000;

const closing = new Set<Promise<unknown>>();

/** Resolves once the pages that were just closed have sent their last messages. */
export async function closedPagesDrained(): Promise<void> {
  await Promise.all(closing);
}

export interface ConnectionListener {
  /** It is also called for a while after `close`, since a page may write to its storage as it goes. */
  onmessage(message: Message, reply?: MessagePort): void;
  /** The page reloaded its frame, and so runs with the settings of its first start and no line. */
  onreload(): void;
  /** The page navigated its frame, which now shows the browser's refusal. */
  onleft(): void;
}

export class PageConnection {
  readonly token = newId();
  readonly #open = new AbortController();
  readonly #unsent: Parameters<PageConnection['post']>[] = [];
  readonly #gone = deferred();
  #port: MessagePort | undefined;
  #hasReloaded = false;

  constructor(private readonly listener: ConnectionListener) {
    const { signal } = this.#open;
    addEventListener('message', (event) => this.#accept(event), { signal });
    this.#gone.promise
      .then(() => delay(RELOAD_MS, signal))
      .then(
        () => this.#hasReloaded || listener.onleft(),
        () => undefined,
      );
  }

  /** Messages wait until the page has connected. */
  post(message: Message, transfer: Transferable[] = []): void {
    if (this.#port) this.#port.postMessage(message, transfer);
    else this.#unsent.push([message, transfer]);
  }

  /** Call it as the frame is removed. With `drain`, the next page waits for this one's last messages. */
  close(drain: boolean): void {
    this.#open.abort();
    const port = this.#port;
    if (!port) return;
    setTimeout(() => port.close(), LINGER_MS);
    if (!drain) return;
    const drained = Promise.race([this.#gone.promise, delay(CLOSING_MS)]);
    closing.add(drained);
    void drained.then(() => closing.delete(drained));
  }

  #accept({ data, ports: [port] }: MessageEvent<unknown>): void {
    if (!port || (Object(data) as Message).token !== this.token) return;
    if (this.#port) {
      this.#hasReloaded = true;
      return this.listener.onreload();
    }
    this.#port = port;
    port.onmessage = ({ data, ports: [reply] }: MessageEvent<unknown>) => {
      const message = Object(data) as Message;
      if (!message.gone) return this.listener.onmessage(message, reply);
      this.#gone.resolve();
      // A retired page runs on for a moment, and must not write over what the next one stores.
      if (this.#open.signal.aborted) port.close();
    };
    for (const unsent of this.#unsent.splice(0)) this.post(...unsent);
  }
}
