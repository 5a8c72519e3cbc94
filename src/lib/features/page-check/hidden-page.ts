/** One load of a page in a check's frame. */
import { wrap, type Remote } from 'comlink';
import { unlessAborted } from '$lib/base/async';
import { requireEngine } from '$lib/engines/store';
import { loadAsset } from '$lib/sandbox/frame/assets';
import { NO_NETWORK } from '$lib/sandbox/frame/policy';
import type { Page } from '$lib/sandbox/preview/build/build-page';
import { showPage, type PageOptions } from '$lib/sandbox/preview/page';
import type { Inspector } from './protocol';
import { openStage } from './stage';

/** For a load or an action. It leaves time for the loop guard, which stops most endless loops itself and names their line. */
const STEP_SECONDS = 20;

export interface HiddenPageOptions extends Pick<
  PageOptions,
  | 'read'
  | 'suffix'
  | 'storage'
  | 'sessionStorage'
  | 'onlog'
  | 'onblocked'
  | 'onopen'
  | 'ondownload'
  | 'onback'
> {
  /** From `loadInspector`. */
  script: string;
  width: number;
  /** Without this, the page starts only in a sealed frame. */
  allowsUnsealed: boolean;
  signal: AbortSignal;
}

/** The code of `frame/main.ts`, in a form that can be inlined. */
export async function loadInspector(): Promise<string> {
  await requireEngine('page-check');
  const code = new TextDecoder().decode(await loadAsset('page-check'));
  return `Function('connected', ${JSON.stringify(`'use strict';${code}`).replaceAll('<', '\\x3c')})(connected)`;
}

export class HiddenPage {
  readonly #closer = new AbortController();
  readonly #closed: AbortSignal;
  readonly #inspector: Remote<Inspector>;
  readonly #loaded: Promise<void>;

  constructor(page: Page, { script, width, allowsUnsealed, signal, ...options }: HiddenPageOptions) {
    signal.throwIfAborted();
    const { port1, port2 } = new MessageChannel();
    const fail = (message: string): void => this.close(new Error(message));
    this.#closed = AbortSignal.any([signal, this.#closer.signal]);
    this.#closed.addEventListener('abort', () => port1.close());
    this.#inspector = wrap<Inspector>(port1);
    this.#loaded = showPage(page, {
      ...options,
      container: openStage(width, this.#closed),
      signal: this.#closed,
      scripts: true,
      network: NO_NETWORK,
      extension: { script, port: port2 },
      admit(sealed) {
        if (!sealed && !allowsUnsealed)
          fail(
            'The browser could not seal the frame, so the page was not started. Call again, to ask the user.',
          );
        return sealed || allowsUnsealed;
      },
      onevicted: () => fail('The check was closed, because this page or another one stopped responding.'),
      onleft: () => fail('The page left its frame.'),
      onloaded() {},
      onredirect() {},
    });
  }

  /** Rejects if the page is or gets closed, and closes a page that takes too long. */
  async call(use: (inspector: Remote<Inspector>) => Promise<unknown>): Promise<unknown> {
    const message = `The page did not respond for ${STEP_SECONDS} seconds, and was closed. It may be in an endless loop.`;
    const timer = setTimeout(() => this.close(new Error(message)), STEP_SECONDS * 1000);
    const answer = this.#loaded.then(() => use(this.#inspector));
    return unlessAborted(answer, this.#closed).finally(() => clearTimeout(timer));
  }

  /** Calls that are under way reject with `reason`. */
  close(reason?: unknown): void {
    this.#closer.abort(reason);
  }
}
