/** A frame that focuses an element takes the keyboard from the user, even when it is hidden. So focus is only simulated. */
import { canFocus, openWithoutFocus } from '$lib/sandbox/preview/stand-ins/focus';

let focused: Element | undefined;

function present(): Element | undefined {
  return focused?.isConnected ? focused : undefined;
}

function moveFocus(to: Element | undefined): void {
  const from = present();
  if (from === to) return;
  const send = (target: Element | undefined, type: string, relatedTarget?: Element): unknown =>
    target?.dispatchEvent(
      new FocusEvent(type, { relatedTarget, composed: true, bubbles: /in|out/.test(type) }),
    );
  focused = undefined;
  send(from, 'blur', to);
  send(from, 'focusout', to);
  // A listener has moved the focus elsewhere.
  if (present()) return;
  focused = to;
  send(to, 'focus', from);
  send(to, 'focusin', from);
}

/** The focused element, or the host that holds it, as `root` sees it. */
function activeIn(root: Node): Element | undefined {
  let element = present();
  while (element && element.getRootNode() !== root) element = (element.getRootNode() as ShadowRoot).host;
  return element;
}

export function applyAutofocus(): void {
  if (!present()) moveFocus([...document.querySelectorAll('[autofocus]')].find(canFocus));
}

function enterOpened(first: Element, opened: Element): void {
  if (!opened.contains(present() ?? null)) moveFocus(first);
}

export function installFocus(): void {
  for (const { prototype } of [HTMLElement, SVGElement]) {
    prototype.focus = function (this: Element) {
      if (canFocus(this)) moveFocus(this);
    };
    prototype.blur = function (this: Element) {
      if (this === focused) moveFocus(undefined);
    };
  }
  for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement])
    prototype.select = function (this: HTMLInputElement) {
      this.focus();
      if (this.selectionStart !== null) this.setSelectionRange(0, this.value.length);
    };
  Object.defineProperty(document, 'activeElement', { get: () => activeIn(document) ?? document.body });
  Object.defineProperty(ShadowRoot.prototype, 'activeElement', {
    get(this: ShadowRoot) {
      return activeIn(this) ?? null;
    },
  });
  document.hasFocus = () => true;
  window.focus = () => {};
  addEventListener('beforetoggle', (event) => openWithoutFocus(event, enterOpened), true);
  // The browser would focus the field, and show its message over the app.
  addEventListener('invalid', (event) => event.preventDefault(), true);

  // If the page finds another way to the real focus, the app takes it back. Until then, the user's keys must not reach the page.
  for (const type of [
    'keydown',
    'keypress',
    'keyup',
    'beforeinput',
    'paste',
    'focus',
    'blur',
    'focusin',
    'focusout',
  ])
    addEventListener(
      type,
      (event) => {
        if (!event.isTrusted) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      },
      true,
    );
}
