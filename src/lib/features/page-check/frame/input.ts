/** The pointer and the keyboard, with the events and default effects that real ones have. */
import { userEvent, type UserEvent } from '@testing-library/user-event';
import { runFor } from './settle';
import { Refusal, type Target } from './targets';

/** How long a button or key stays down, so that a game which polls it sees it. */
const HOLD_MS = 50;

/** The keys that have names, with the `keyCode` that many pages still read. */
const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  ' ': 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
  Meta: 91,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};
const ALIASES: Record<string, string> = {
  return: 'Enter',
  esc: 'Escape',
  space: ' ',
  spacebar: ' ',
  del: 'Delete',
  ctrl: 'Control',
  cmd: 'Meta',
  command: 'Meta',
};

export const user: UserEvent = userEvent.setup({ delay: null, pointerEventsCheck: 0 });
// user-event has put in a clipboard of its own. A page in the preview can write to the real one, but not read it.
navigator.clipboard.read = navigator.clipboard.readText = (): Promise<never> =>
  Promise.reject(new DOMException('A preview cannot read the clipboard.', 'NotAllowedError'));

export async function click({ hit: target, x, y }: Target): Promise<void> {
  const { left, top } = target.getBoundingClientRect();
  const coords = {
    clientX: x,
    clientY: y,
    offsetX: x - left,
    offsetY: y - top,
    pageX: x + scrollX,
    pageY: y + scrollY,
  };
  dismissPopovers(target);
  await user.pointer([
    { target, coords },
    { target, coords, keys: '[MouseLeft>]' },
  ]);
  await runFor(0);
  await user.pointer({ keys: '[/MouseLeft]' });
}

function dismissPopovers(target: Element): void {
  if (target.closest('[popovertarget], [commandfor]')) return;
  for (const popover of document.querySelectorAll<HTMLElement>(':popover-open:not([popover=manual])'))
    if (!popover.contains(target)) popover.hidePopover();
}

function keyNamed(name: string): string {
  if ([...name].length === 1) return name;
  const letters = name.toLowerCase().replace(/[\s_{}[\]-]/g, '');
  const named = Object.keys(KEY_CODES).find((key) =>
    [letters, `arrow${letters.replace(/arrow$/, '')}`].includes(key.toLowerCase()),
  );
  const key = named ?? ALIASES[letters] ?? /^(?:key|digit)(.)$/.exec(letters)?.[1];
  if (key) return key;
  throw new Refusal(
    `"${name}" is not a key. Press one such as Enter, Escape, ArrowUp, a or Control+z, or fill in text.`,
  );
}

/** Presses a key, or a chord such as Control+z. */
export async function press(chord: string): Promise<void> {
  const keys = chord.split(/(?<=\S)\s*\+\s*(?=.)/).map((name) => keyNamed(name).replace(/[{}\\/>]/, '\\$&'));
  let keydown: KeyboardEvent | undefined;
  const note = (event: KeyboardEvent): void => void (keydown = event);
  addEventListener('keydown', note, true);
  await user.keyboard(keys.map((key) => `{${key}>}`).join(''));
  removeEventListener('keydown', note, true);
  if (keydown && !keydown.defaultPrevented) applyDefault(keydown);
  await runFor(HOLD_MS);
  await user.keyboard(
    keys
      .map((key) => `{/${key}}`)
      .reverse()
      .join(''),
  );
}

/** The effects of keys that user-event leaves out. */
function applyDefault({ key, target }: KeyboardEvent): void {
  if (key === 'Escape') {
    const top = [...document.querySelectorAll<HTMLElement>('dialog:modal, :popover-open')].at(-1);
    if (!(top instanceof HTMLDialogElement)) top?.hidePopover();
    else if (top.dispatchEvent(new Event('cancel', { cancelable: true }))) top.close();
  }
  const steps = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[key];
  if (!steps || !(target instanceof HTMLInputElement)) return;
  if (target.type === 'range' || (target.type === 'number' && /Up|Down/.test(key)))
    setValue(target, String(Number(target.value) + steps * (Number(target.step) || 1)));
}

/** Changes a field as its user does. React would take a plain assignment for its own, and ignore the events. */
export function setValue(field: HTMLInputElement | HTMLTextAreaElement, value: string): void {
  // This makes user-event forget what it has typed here.
  field.value = String(field.value);
  Reflect.set(
    field instanceof HTMLInputElement ? HTMLInputElement.prototype : HTMLTextAreaElement.prototype,
    'value',
    value,
    field,
  );
  field.dispatchEvent(
    new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertText', data: value }),
  );
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

export function addKeyCodes(): void {
  for (const type of ['keydown', 'keypress', 'keyup'] as const)
    addEventListener(
      type,
      (event) => {
        const { key = '' } = event;
        const value = KEY_CODES[key] ?? (type === 'keypress' ? key : key.toUpperCase()).charCodeAt(0);
        if (!event.keyCode)
          for (const name of ['keyCode', 'which']) Reflect.defineProperty(event, name, { value });
      },
      true,
    );
}
