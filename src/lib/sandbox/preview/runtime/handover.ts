/** Lets one version of a page take over from another on screen. See frame/page-frame.ts. */
import { isBlank } from './blank-page';
import { onMessage, send } from './port';

/** An app draws itself shortly after it has loaded, but a page may also be blank on purpose. */
const LONGEST_BLANK_MS = 500;

const { requestAnimationFrame, setTimeout, performance } = window;

export function handOver(): void {
  addEventListener('DOMContentLoaded', () => {
    const until = performance.now() + LONGEST_BLANK_MS;
    function check(): void {
      if (performance.now() < until && isBlank()) requestAnimationFrame(check);
      // A task queued during a frame runs after its paint.
      else setTimeout(() => send({ painted: true }));
    }
    requestAnimationFrame(check);
  });
  onMessage(({ retired }) => retired && retire());
}

/** A retired page is still on screen when the next one starts. It saves before that, and leaves the thread to it. */
function retire(): void {
  dispatchEvent(new PageTransitionEvent('pagehide'));
  window.requestAnimationFrame = () => 0;
}
