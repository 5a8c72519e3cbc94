import { on } from 'svelte/events';
import { phone } from '../kit/media';

/**
 * Gives `field` the focus when the keyboard was on a control that goes away, such as Approve or Stop.
 * The canvas keeps its own: an answer meant for a script that has just ended must not become a message.
 */
export function catchLostFocus(field: HTMLElement): () => void {
  let canvas: Element | null = null;
  // An element that is removed or hidden loses its size, and browsers send no event for that.
  const observer = new ResizeObserver(([entry]) => {
    const lost = entry?.contentRect.width === 0 && !canvas?.isConnected;
    const { activeElement, body } = document;
    if (lost && (activeElement === body || activeElement === entry.target)) field.focus();
  });
  const stop = on(document, 'focusin', ({ target }) => {
    observer.disconnect();
    if (phone.current || !(target instanceof Element) || !target.matches(':focus-visible')) return;
    canvas = target.closest('[aria-label="Canvas pane"]');
    observer.observe(target);
  });
  return () => {
    observer.disconnect();
    stop();
  };
}

let isWithheld = false;

/** Call this when the open conversation is deleted. If the user is typing, the next composer does not take the focus. */
export function withholdFocus(): void {
  isWithheld = !!document.activeElement?.matches('textarea, input, [contenteditable=true]');
}

/** Focuses a composer that has just appeared, except on a phone or after `withholdFocus`. */
export function takeFocus(field: HTMLElement): void {
  if (!isWithheld && !phone.current) field.focus();
  isWithheld = false;
}
