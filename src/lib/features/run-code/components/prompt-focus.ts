/** Decides whether a script's input prompt may take the focus. */

/** The element in which Run's shortcut was pressed. Any further input clears it. */
let offeredBy: Element | null = null;

function withdraw(): void {
  offeredBy = null;
}

/** Lets the next prompt take the focus from the editor, provided that the user does nothing else first. */
export function allowPromptFocus(): void {
  offeredBy = document.activeElement;
  for (const type of ['keydown', 'beforeinput', 'pointerdown']) addEventListener(type, withdraw, true);
}

/** Focuses a prompt, unless the user is writing or choosing something else. */
export function focusPromptIfFree(field: HTMLElement): void {
  const active = document.activeElement;
  const inUse = active?.closest('textarea, input, select, iframe, [contenteditable], [role="menu"], dialog');
  if (!inUse || active === offeredBy) field.focus();
  offeredBy = null;
}
