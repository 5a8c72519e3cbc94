/** Makes a double click, a double tap or a held Enter key act once, whatever is under the pointer or has the focus by then. */

/** A link in the editor is text to be selected. */
const CONTROL = 'button,a:not(.cm-link),summary,[role=option]';
/** Controls that are meant to be pressed repeatedly. */
const REPEATS = '[data-repeats],.cm-search,.cm-gutters';
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 24;

function isIn(event: Event | undefined, selector: string): boolean {
  return event?.target instanceof Element && !!event.target.closest(selector);
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function actOncePerPress(): void {
  let lastPress: PointerEvent | undefined;
  let isSecondTap = false;
  let beganOnControl = false;
  let beganOnRepeater = false;
  let typedIn: EventTarget | null;

  // Safari counts every tap as a first click.
  function onpointerdown(press: PointerEvent): void {
    isSecondTap =
      press.pointerType === 'touch' &&
      !!lastPress &&
      press.timeStamp - lastPress.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(press.x - lastPress.x, press.y - lastPress.y) < DOUBLE_TAP_PX;
    lastPress = press;
  }

  function onmouse(event: MouseEvent): void {
    // A click from the keyboard or a script has no count.
    if (!event.detail) return;
    const isPress = event.type === 'mousedown';
    if (event.detail < 2 && !isSecondTap) {
      if (!isPress) return;
      beganOnControl = isIn(event, CONTROL);
      beganOnRepeater = isIn(event, REPEATS);
    } else if (beganOnRepeater && isIn(event, REPEATS)) return;
    // A second press on text still selects a word.
    else if (beganOnControl || !isPress) ignore(event);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    if (!event.repeat) typedIn = event.ctrlKey || event.metaKey ? null : event.target;
    else if (event.target !== typedIn || !isIn(event, `textarea,[contenteditable],${REPEATS}`)) ignore(event);
  }

  addEventListener('pointerdown', onpointerdown, true);
  addEventListener('mousedown', onmouse, true);
  addEventListener('click', onmouse, true);
  addEventListener('keydown', onkeydown, true);
}
