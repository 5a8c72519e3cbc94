/** Draws the boxes of `dialogs.ts`. They look like a browser's and unlike Easel's, and take no styles from the page. */

const BOX = `position: fixed; inset: 12px 0 auto; margin: 0 auto; box-sizing: border-box; width: min(380px, 100vw - 24px);
  max-height: calc(100vh - 24px); overflow: auto; padding: 16px; border: 1px solid #c4c7cc; border-radius: 8px;
  background: #fff; color: #1f2328; color-scheme: light; box-shadow: 0 6px 24px #0003; pointer-events: auto;
  font: 14px/1.45 system-ui, sans-serif; text-align: start`;
const CONTROL = `box-sizing: border-box; min-height: ${matchMedia('(pointer: coarse)').matches ? 44 : 34}px;
  border: 1px solid #8c929a; border-radius: 6px; font: inherit; background: #fff; color: inherit`;
const BUTTON = `${CONTROL}; min-width: 72px; padding: 0 14px; cursor: pointer`;
const MAX_LENGTH = 2000;
const MAX_ALERTS = 5;

/** So that the page's own listeners, which may close a menu or move a game's player, do not hear what is done in a box. */
const PRIVATE_EVENTS = [
  'click',
  'pointerdown',
  'mousedown',
  'keydown',
  'keyup',
  'keypress',
  'focusin',
  'input',
  'change',
];

function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  style: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const made = document.createElement(name);
  made.style.cssText = `all: revert; ${style}`;
  made.append(...children);
  return made;
}

const paragraph = (text: string): HTMLElement =>
  element(
    'p',
    'margin: 6px 0 12px; white-space: pre-wrap; overflow-wrap: anywhere',
    text.slice(0, MAX_LENGTH),
  );

function button(label: string, onclick: () => void): HTMLButtonElement {
  const style =
    label === 'OK' ? `${BUTTON}; border-color: #0b57d0; background: #0b57d0; color: #fff` : BUTTON;
  return Object.assign(element('button', style, label), { onclick });
}

function openBox(content: Node[], buttons: Node[]): HTMLDialogElement {
  const title = element('div', 'font-weight: 600', 'This page says');
  const row = element('div', 'display: flex; justify-content: end; gap: 8px', ...buttons);
  const box = Object.assign(element('dialog', BOX, title, ...content, row), { ariaLabel: 'This page says' });
  for (const type of PRIVATE_EVENTS) box.addEventListener(type, (event) => event.stopPropagation());
  (document.body ?? document.documentElement).append(box);
  return box;
}

let alerts: HTMLElement | undefined;

/** The page goes on running and can still be used, so further alerts join the one on show. */
export function showAlert(message: string): void {
  if (!alerts?.isConnected) {
    alerts = Object.assign(element('div', ''), { role: 'alert' });
    const box = openBox([alerts], [button('OK', () => box.remove())]);
    box.popover = 'auto';
    box.addEventListener('toggle', () => box.matches(':popover-open') || box.remove());
    box.showPopover();
  }
  alerts.append(paragraph(message));
  if (alerts.children.length > MAX_ALERTS) alerts.firstChild?.remove();
}

/** With a `value` it has a field. The answer is null for Cancel. */
export function showQuestion(
  message: string,
  value: string | undefined,
  onanswer: (answer: string | null) => void,
): void {
  const field = element(
    'input',
    `${CONTROL}; width: 100%; margin-bottom: 12px; padding: 0 8px; font-size: 16px`,
  );
  Object.assign(field, { value: value ?? '', ariaLabel: message || 'Answer' });
  const ok = button('OK', () => answer(field.value));
  const content = value === undefined ? [paragraph(message)] : [paragraph(message), field];
  const box = openBox(content, [button('Cancel', () => answer(null)), ok]);

  function answer(given: string | null): void {
    if (!box.isConnected) return;
    box.close();
    box.remove();
    onanswer(given);
  }
  box.oncancel = () => answer(null);
  field.onkeydown = (event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    answer(field.value);
  };
  box.showModal();
  if (value === undefined) ok.focus();
  else field.select();
}
