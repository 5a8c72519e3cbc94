/** Who has the keyboard when a script prompts. */

/** The element in which Run's keys were pressed, until the user does anything more. */
let offeredBy: Element | null = null;

function withdraw(): void {
  offeredBy = null;
}

/** Whoever starts a run from the editor and then waits is waiting for its prompt. */
export function offerKeyboard(): void {
  offeredBy = document.activeElement;
  for (const type of ['keydown', 'beforeinput', 'pointerdown']) addEventListener(type, withdraw, true);
}

/** Focuses a prompt, unless the user is writing or choosing something else. */
export function takeKeyboardIfFree(field: HTMLElement): void {
  const active = document.activeElement;
  const inUse = active?.closest('textarea, input, select, iframe, [contenteditable], [role="menu"], dialog');
  if (!inUse || active === offeredBy) field.focus();
  offeredBy = null;
}
