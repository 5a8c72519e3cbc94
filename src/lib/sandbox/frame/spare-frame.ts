import { deferred } from '../deferred';
import { Frame } from './frame';
import { contentPolicy, type FrameNetwork } from './policy';
import receiver from './spare.html?raw';

const HIDDEN = 'position: absolute; inset: 0; width: 100%; height: 100%; border: 0; visibility: hidden';

/**
 * A sealed frame that has loaded a page's libraries, and waits for the page. It runs nothing untrusted until then, and
 * is used once, so each page still starts with fresh globals.
 */
export class SpareFrame {
  readonly frame: Frame;
  readonly #isUsable = deferred<boolean>();
  #inner: HTMLIFrameElement | undefined;

  constructor(
    container: HTMLElement,
    private readonly network: FrameNetwork,
    private readonly warmUp: string,
    private readonly modals: boolean,
  ) {
    this.frame = new Frame(container, 'Sandbox', HIDDEN);
    this.#load().catch(() => this.#giveUp());
  }

  /** Whether it is for this very network and warm-up. */
  fits(network: FrameNetwork, warmUp?: string): boolean {
    const isSame = warmUp === this.warmUp && JSON.stringify(network) === JSON.stringify(this.network);
    return isSame && !this.frame.removed;
  }

  /** Waits until it has loaded and its process responds. It resolves with false if the frame fails or is evicted. */
  answers(): Promise<boolean> {
    this.frame.port.onmessage = () => this.#isUsable.resolve(true);
    this.frame.port.postMessage('ping');
    return this.#isUsable.promise;
  }

  /** A page that reloads its frame is back at the receiver, so it is sent again. */
  write(page: string): void {
    const send = (): void => this.#inner?.contentWindow?.postMessage({ page }, '*');
    this.#inner?.addEventListener('load', send);
    send();
  }

  async #load(): Promise<void> {
    const { frame, network } = this;
    const { relay, sealed } = await frame.loadPageRelay(network);
    if (!sealed || frame.removed) return this.#giveUp();
    frame.watchEviction(() => this.#isUsable.resolve(false), false);
    this.#inner = await frame.loadPage(relay, contentPolicy(network), receiver + this.warmUp, this.modals);
  }

  #giveUp(): void {
    this.frame.remove();
    this.#isUsable.resolve(false);
  }
}
