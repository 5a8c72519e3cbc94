/*
 * The one place that makes an isolated frame:
 *
 *   app (strict policy) > relay (same origin, no script) > srcdoc frame (opaque origin)
 *
 * A srcdoc frame inherits its parent's policy and could run nothing under the app's, hence the relay.
 * The relay's `frame-src` is also what stops the content from navigating itself to a server.
 *
 * A content policy governs all that a worker can do, but not a page's WebRTC and preconnects. A frame is *sealed* when
 * the browser stops those too, because it enforces the `Connection-Allowlist` header of the relay (bin/relay.js).
 */
import { allowlistQuery, contentPolicy, NO_NETWORK, type FrameNetwork } from './policy';
import { SharedProcess, type EvictionCost } from './shared-process';

export interface IsolatedFrame {
  /**
   * Usable at once. The page gets the other end when it has loaded, as `event.ports[0]` of a `message`
   * event from the app. Whatever arrives on it is untrusted.
   */
  readonly port: MessagePort;
  /** Resolves when the page has loaded. Rejects when the relay cannot be loaded. */
  readonly loaded: Promise<void>;
  /** Ends the page and its workers, even in an endless loop. */
  remove(): void;
}

export interface WorkerFrame extends IsolatedFrame {
  /**
   * A browser may run all isolated frames in one process, which any of them can crash. No event reports that, so poll
   * this.
   */
  hasCrashed(): boolean;
  /** Sets how long the frame is kept while a page blocks that process. The cost starts as `nothing`. */
  setEvictionCost(evictionCost: EvictionCost): void;
}

export interface WorkerFrameOptions {
  /** Easel's own page, which runs anything untrusted in a worker. */
  html: string;
  /** No host, every host, or only these, redirects included. */
  network: boolean | string[];
  /** The page may open a blob in a frame. What runs in its workers cannot make frames. */
  blobFrames?: boolean;
}

const RELAY_PATH = 'sandbox/relay.html';
/** The query of a relay that has no allowlist. */
const OPEN = 'open';
const CRASH_CHECK_MS = 500;

const sharedProcess = new SharedProcess(() => {
  const frame = hiddenFrame();
  const sent = frame.loadRelay('');
  const loaded = sent.then((relay) => frame.loadPage(relay, contentPolicy(NO_NETWORK), ''));
  return { sent: sent.catch(() => undefined), loaded, remove: () => frame.remove() };
});

/** Opens a hidden frame. */
export function openFrame({ html, network, blobFrames }: WorkerFrameOptions): WorkerFrame {
  const frame = hiddenFrame();
  const hosts = Array.isArray(network) ? network : [];
  let watched: Window | undefined;

  async function fill(): Promise<void> {
    const relay = await frame.loadRelay(network ? OPEN : '');
    const policy = contentPolicy(
      network === true ? 'any' : { ...NO_NETWORK, hosts },
      blobFrames ? 'blob:' : "'none'",
    );
    await frame.enterProcess();
    // The number of a page's frames can be read from outside it, and falls to zero when its process ends.
    const { contentWindow } = await frame.loadPage(relay, policy, `${html}<iframe></iframe>`);
    if (contentWindow?.length) watched = contentWindow;
  }

  return {
    port: frame.port,
    loaded: fill(),
    remove: () => frame.remove(),
    hasCrashed: () => frame.evicted || (!frame.removed && watched?.length === 0),
    setEvictionCost: (evictionCost) => void (frame.evictionCost = evictionCost),
  };
}

/** Returns the result of `work`, or rejects if the frame crashes, which would leave `work` pending for ever. */
export function unlessCrashed<T>(frame: WorkerFrame, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setInterval(() => {
      if (!frame.hasCrashed()) return;
      clearInterval(timer);
      reject(
        new Error(
          'The browser ended the sandbox. It may have run out of memory, or a preview may have stopped responding or tried to use WebRTC.',
        ),
      );
    }, CRASH_CHECK_MS);
    void work.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

/** Whether a page's frame would be sealed if it were opened now. */
export function canSeal(): Promise<boolean> {
  const frame = hiddenFrame();
  return frame
    .loadRelay('')
    .then(isSealed)
    .finally(() => frame.remove());
}

/**
 * Tests whether the browser enforces the relay's allowlist. The relay has no content policy yet, so only the allowlist
 * can stop it from fetching its own file. A second relay without an allowlist makes the same request, to rule out a
 * server that is down. The app's own page cannot be that control: after a hard reload it bypasses the service worker,
 * and its frames do not.
 */
async function isSealed(relay: Document): Promise<boolean> {
  if (await fetchesItself(relay)) return false;
  const control = hiddenFrame();
  const isServed = await control
    .loadRelay(OPEN)
    .then(fetchesItself)
    .finally(() => control.remove());
  return isServed && !(await fetchesItself(relay));
}

async function fetchesItself({ defaultView }: Document): Promise<boolean> {
  const { href } = new URL(RELAY_PATH, document.baseURI);
  return Boolean(await defaultView?.fetch(href).catch(() => undefined));
}

function hiddenFrame(): Frame {
  return new Frame(document.body, 'Sandbox', 'display: none');
}

/** For this folder only. */
export class Frame {
  readonly #channel = new MessageChannel();
  readonly port = this.#channel.port1;
  removed = false;
  evicted = false;
  evictionCost: EvictionCost = 'nothing';
  #onevicted: (() => void) | undefined;
  #relay: HTMLIFrameElement | undefined;

  constructor(
    private readonly parent: HTMLElement,
    private readonly title: string,
    private readonly style: string,
  ) {}

  /** Replaces any earlier relay. Never settles once the frame is removed. */
  async loadRelay(query: string): Promise<Document> {
    if (this.removed) return new Promise(() => {});
    this.#relay?.remove();
    const relay = (this.#relay = document.createElement('iframe'));
    relay.title = this.title;
    relay.src = new URL(query ? `${RELAY_PATH}?${query}` : RELAY_PATH, document.baseURI).href;
    relay.style.cssText = this.style;
    await load(relay, this.parent);
    // A host may answer with its error page or with the app instead.
    if (relay.contentDocument?.title !== 'Sandbox')
      throw new Error('The sandbox could not be loaded. Reload Easel while online.');
    return relay.contentDocument;
  }

  /** Loads the relay for a page, and tells whether it is sealed. */
  async loadPageRelay(network: FrameNetwork): Promise<{ relay: Document; sealed: boolean }> {
    // The relay with an empty allowlist is tried first, so that the allowed hosts are never sent to a static host in its
    // query.
    let relay = await this.loadRelay('');
    let sealed = await isSealed(relay);
    const query = allowlistQuery(network);
    if (sealed && query) {
      relay = await this.loadRelay(query);
      sealed = await isSealed(relay);
    }
    return { relay, sealed };
  }

  /** Changes how the frame appears. Without a title it is out of the user's reach. */
  present(title: string, style: string): void {
    const relay = this.#relay;
    if (!relay) return;
    Object.assign(relay, { title, inert: !title, ariaHidden: title ? null : 'true' });
    relay.style.cssText = style;
    relay.contentDocument?.querySelector('iframe')?.setAttribute('title', title);
  }

  /** Waits until the shared process answers. Only a page has `onevicted`. Never settles once the frame is removed. */
  async enterProcess(onevicted?: () => void): Promise<void> {
    await sharedProcess.ready();
    if (this.removed) return new Promise(() => {});
    this.watchEviction(onevicted, onevicted !== undefined);
  }

  /** Like `enterProcess`, for a frame that has shown that the process answers, or runs nothing that could block it. */
  watchEviction(onevicted: (() => void) | undefined, isPage: boolean): void {
    this.#onevicted = onevicted;
    sharedProcess.enter(this, isPage);
  }

  evict(): void {
    this.evicted = true;
    this.remove();
    this.#onevicted?.();
  }

  /** With `modals`, the page can open the browser's dialogs. */
  async loadPage(relay: Document, policy: string, html: string, modals = false): Promise<HTMLIFrameElement> {
    const meta = relay.createElement('meta');
    meta.httpEquiv = 'Content-Security-Policy';
    meta.content = policy;
    relay.head.append(meta);

    const frame = relay.createElement('iframe');
    frame.title = this.title;
    // Forms are allowed so that their submit handlers run. The policy lets none be sent.
    frame.setAttribute('sandbox', 'allow-scripts allow-forms');
    if (modals) frame.sandbox.add('allow-modals');
    frame.referrerPolicy = 'no-referrer';
    // The policy is repeated so that isolation does not rest on inheritance alone.
    frame.srcdoc = `<!doctype html>${meta.outerHTML}${html}`;
    const loaded = load(frame, relay.body);
    // A background tab lays nothing out by itself, which would leave the page without a size.
    frame.getBoundingClientRect();
    await loaded;
    frame.contentWindow?.postMessage('connect', '*', [this.#channel.port2]);
    return frame;
  }

  remove(): void {
    this.removed = true;
    this.port.close();
    this.#relay?.remove();
    sharedProcess.leave(this);
  }
}

function load(frame: HTMLIFrameElement, parent: HTMLElement): Promise<unknown> {
  return new Promise((resolve) => {
    frame.addEventListener('load', resolve, { once: true });
    parent.append(frame);
  });
}
