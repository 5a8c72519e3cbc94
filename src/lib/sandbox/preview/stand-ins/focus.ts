/** What previews and checks share to keep a page from taking the keyboard. */

const FOCUSABLE =
  ':is(a[href], button, input, select, textarea, summary, dialog, [tabindex], [contenteditable]):not(:disabled)';

export function canFocus(element: Element): boolean {
  return element.matches(FOCUSABLE) && element.checkVisibility({ visibilityProperty: true });
}

/**
 * For `beforetoggle`. A dialog or popover focuses its content as it opens, unless it is inert at that moment. `instead`
 * gets the element that would have had the focus.
 */
export function openWithoutFocus(
  { target, newState }: ToggleEvent,
  instead: (first: HTMLElement, opened: HTMLElement) => void,
): void {
  if (newState !== 'open' || !(target instanceof HTMLElement) || target.inert) return;
  target.inert = true;
  queueMicrotask(() => {
    target.inert = false;
    const all = (selector: string): HTMLElement[] => [...target.querySelectorAll<HTMLElement>(selector)];
    const others = target instanceof HTMLDialogElement ? [...all(FOCUSABLE), target] : [];
    const first = [...all('[autofocus]'), ...others].find(canFocus);
    if (first) instead(first, target);
  });
}
