import { BEFORE_PAGE_SCRIPT, BEFORE_PAGE_EVENT } from '../messages';

const MAX_WAIT_MS = 2000;

/** A check replaces the clock. */
const now = performance.now.bind(performance);

/**
 * A frame in another process may learn its size only after its first scripts have run, and they would measure zero. A
 * script that has to be loaded holds the parser, so one is written after another until the size is known.
 */
export function holdUntilSized(): void {
  const end = now() + MAX_WAIT_MS;
  const nonce = document.currentScript?.nonce;
  addEventListener(BEFORE_PAGE_EVENT, () => {
    if (document.documentElement.clientWidth > 0 || now() > end) return;
    const address = URL.createObjectURL(new Blob([BEFORE_PAGE_SCRIPT], { type: 'text/javascript' }));
    document.write(`<script nonce="${nonce}" src="${address}"></script>`);
  });
}
