/** An element with `data-unsaved` holds input that is stored nowhere. With the value `kept`, it outlasts navigation. */

export function holdsUnsaved(root: Element): boolean {
  return root.matches('[data-unsaved]') || !!root.querySelector('[data-unsaved]');
}

/** A dialog that a function shows is no part of the page, and stays open. */
export function pageHoldsUnsaved(): boolean {
  return !!document.querySelector('[data-unsaved]:not([data-unsaved=kept], body > dialog, body > dialog *)');
}
