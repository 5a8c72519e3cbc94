/*
 * The one place that makes an isolated frame:
 *
 *   app (strict policy) > relay (same origin, no script) > srcdoc frame (opaque origin)
 *
 * A srcdoc frame inherits its parent's policy and could run nothing under the app's, hence the relay.
 * The relay's `frame-src` is also what stops the content from navigating itself to a server.
 */

export interface FrameOptions {
  /** The whole page. It may be untrusted. */
  html: string;
  network: boolean;
  /** Shows the frame, filling this element. Without it the frame is hidden. */
  container?: HTMLElement;
  /** The accessible name of a visible frame. */
  title?: string;
}

export interface IsolatedFrame {
  /**
   * Usable at once. The page gets the other end when it has loaded, as `event.ports[0]` of a `message`
   * event from the app. Whatever arrives on it is untrusted.
   */
  readonly port: MessagePort;
  /** Resolves when the page has loaded. Rejects when the relay cannot be had. */
  readonly loaded: Promise<void>;
  /** Ends the page and its workers, even in an endless loop. */
  remove(): void;
}

const RELAY_PATH = 'sandbox/relay.html';

function policy(network: boolean): string {
  const sources = network ? 'blob: data: http: https:' : 'blob: data:';
  return [
    `default-src ${sources}`,
    `script-src 'unsafe-inline' 'unsafe-eval' ${sources}`,
    `style-src 'unsafe-inline' ${sources}`,
    `connect-src ${sources} ${network ? 'ws: wss:' : ''}`,
    'worker-src blob: data:',
    "frame-src 'none'",
    "object-src 'none'",
    "form-action 'none'",
  ].join('; ');
}

export function openFrame({ html, network, container, title = 'Sandbox' }: FrameOptions): IsolatedFrame {
  const { port1, port2 } = new MessageChannel();
  const relay = document.createElement('iframe');
  relay.title = title;
  relay.src = new URL(RELAY_PATH, document.baseURI).href;
  relay.style.cssText = container ? 'display: block; width: 100%; height: 100%; border: 0' : 'display: none';

  async function fill(): Promise<void> {
    await load(relay, container ?? document.body);
    const page = relay.contentDocument;
    // A host may answer with its error page or with the app instead.
    if (page?.title !== 'Sandbox')
      throw new Error('The sandbox could not be loaded. Reload Easel while online.');

    const meta = page.createElement('meta');
    meta.httpEquiv = 'Content-Security-Policy';
    meta.content = policy(network);
    page.head.append(meta);

    const frame = page.createElement('iframe');
    frame.title = title;
    // Forms are allowed so that their submit handlers run. The policy lets none be sent.
    frame.setAttribute('sandbox', 'allow-scripts allow-forms');
    frame.referrerPolicy = 'no-referrer';
    // The policy is repeated so that isolation does not rest on inheritance alone.
    frame.srcdoc = `<!doctype html>${meta.outerHTML}${html}`;
    await load(frame, page.body);
    frame.contentWindow?.postMessage('connect', '*', [port2]);
  }

  return {
    port: port1,
    loaded: fill(),
    remove(): void {
      port1.close();
      relay.remove();
    },
  };
}

function load(frame: HTMLIFrameElement, parent: HTMLElement): Promise<unknown> {
  return new Promise((resolve) => {
    frame.addEventListener('load', resolve, { once: true });
    parent.append(frame);
  });
}
