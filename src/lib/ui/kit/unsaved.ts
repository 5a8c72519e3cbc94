/** An element with `data-unsaved` holds input that is stored nowhere. With the value `kept`, it outlasts navigation. */

export function holdsUnsaved(root: Element): boolean {
  return root.matches('[data-unsaved]') || !!root.querySelector('[data-unsaved]');
}

/** Whether navigating would lose input. A dialog from `showDialog` does not count, because it stays open. */
export function pageHoldsUnsaved(): boolean {
  return !!document.querySelector('[data-unsaved]:not([data-unsaved=kept], body > dialog, body > dialog *)');
}
