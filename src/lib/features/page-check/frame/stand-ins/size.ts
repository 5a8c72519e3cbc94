import { realNow } from './clock';

const EVENT = 'easel-parser-held';
const MAX_WAIT_MS = 2000;

/**
 * A frame in another process may learn its size only after its first scripts have run, and they would measure zero. A
 * script that has to be loaded holds the parser, so one is written after another until the size is known.
 */
export function holdUntilSized(): void {
  const code = `document.currentScript.remove(); dispatchEvent(new Event('${EVENT}'))`;
  const end = realNow() + MAX_WAIT_MS;
  function hold(): void {
    if (document.documentElement.clientWidth > 0 || realNow() > end) return;
    const address = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
    document.write(`<script src="${address}"></script>`);
  }
  addEventListener(EVENT, hold);
  hold();
}
