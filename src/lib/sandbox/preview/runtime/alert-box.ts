/** Shows alerts without blocking. The box looks like a browser's and unlike Easel's, and takes no styles from the page. */

const BOX = `position: fixed; inset: 12px 0 auto; margin: 0 auto; box-sizing: border-box; width: min(380px, 100vw - 24px);
  max-height: calc(100vh - 24px); overflow: auto; padding: 16px; border: 1px solid #c4c7cc; border-radius: 8px;
  background: #fff; color: #1f2328; color-scheme: light; box-shadow: 0 6px 24px #0003; pointer-events: auto;
  font: 14px/1.45 system-ui, sans-serif; text-align: start`;
const BUTTON = `display: block; margin-inline-start: auto; min-width: 72px; min-height: 44px; border: 0; border-radius: 6px;
  background: #0b57d0; color: #fff; font: inherit; cursor: pointer`;
const PARAGRAPH = 'margin: 6px 0 12px; white-space: pre-wrap; overflow-wrap: anywhere';
const TITLE = 'This page says';
const MAX_LENGTH = 2000;
const MAX_ALERTS = 5;

/** So that the page's own listeners, which may close a menu or move a game's player, do not hear what is done in the box. */
const PRIVATE_EVENTS = ['click', 'pointerdown', 'mousedown', 'keydown', 'keyup', 'keypress', 'focusin'];

let alerts: HTMLElement | undefined;

/** The page goes on running and can still be used, so further alerts join the one on show. */
export function showAlert(message: string): void {
  if (!alerts?.isConnected) alerts = openBox();
  alerts.append(element('p', PARAGRAPH, message.slice(0, MAX_LENGTH)));
  if (alerts.children.length > MAX_ALERTS) alerts.firstChild?.remove();
}

/** Returns the element that holds the messages. */
function openBox(): HTMLElement {
  const messages = Object.assign(element('div', ''), { role: 'alert' });
  const ok = Object.assign(element('button', BUTTON, 'OK'), { onclick: () => box.remove() });
  const box = element('dialog', BOX, element('div', 'font-weight: 600', TITLE), messages, ok);
  Object.assign(box, { ariaLabel: TITLE, popover: 'auto' });
  for (const type of PRIVATE_EVENTS) box.addEventListener(type, (event) => event.stopPropagation());
  box.addEventListener('toggle', () => box.matches(':popover-open') || box.remove());
  (document.body ?? document.documentElement).append(box);
  box.showPopover();
  return messages;
}

function element(name: string, style: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(name);
  made.style.cssText = `all: revert; ${style}`;
  made.append(...children);
  return made;
}
