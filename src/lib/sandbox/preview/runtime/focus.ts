/** A frame that focuses anything takes the keyboard from the app. So a page that does not have it asks the app first. */
import { canFocus, openWithoutFocus } from '../stand-ins/focus';
import { wrapMethod } from '../stand-ins/wrap';
import { onMessage, send } from './port';

/** A page hears of a press before it gets the focus, and never gets it if it cancels the press. */
const PRESS_MS = 1000;

const hasFocus = document.hasFocus.bind(document);
const now = performance.now.bind(performance);
let pressedAt = -Infinity;
let isAllowed = false;
let wanted: (() => unknown) | undefined;

function mayFocus(): boolean {
  return isAllowed || hasFocus() || now() - pressedAt < PRESS_MS;
}

/** The latest wish is carried out if the app agrees. */
function whenAllowed(focus: () => unknown): void {
  if (mayFocus()) return void focus();
  wanted = focus;
  send({ wantsFocus: true });
}

export function askForFocus(): void {
  for (const type of ['pointerdown', 'pointerup'])
    addEventListener(type, ({ isTrusted }) => isTrusted && (pressedAt = now()), true);
  addEventListener('blur', () => (pressedAt = -Infinity));
  onMessage((message) => {
    if (!message.mayFocus) return;
    isAllowed = true;
    wanted?.();
    wanted = undefined;
    isAllowed = false;
  });

  wrapMethod(window, 'focus', (focus) => whenAllowed(focus));
  for (const { prototype } of [HTMLElement, SVGElement])
    wrapMethod<HTMLElement | SVGElement>(prototype, 'focus', (focus, _, values) =>
      whenAllowed(() => focus(...values)),
    );
  for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement])
    wrapMethod<HTMLInputElement | HTMLTextAreaElement>(prototype, 'select', (select) => whenAllowed(select));
  // A label focuses its control.
  wrapMethod(HTMLLabelElement.prototype, 'click', (click, { control }) =>
    mayFocus() || !control || !canFocus(control) ? click() : control.click(),
  );
  addEventListener(
    'beforetoggle',
    (event) => mayFocus() || openWithoutFocus(event, (first) => first.focus()),
    true,
  );
  // The browser would focus the field to show its message.
  addEventListener('invalid', (event) => mayFocus() || event.preventDefault(), true);
}
