/** A frame that focuses an element takes the keyboard from the user, even when it is hidden. So focus is only simulated. */

const FOCUSABLE =
  ':is(a[href], button, input, select, textarea, summary, dialog, [tabindex], [contenteditable]):not(:disabled)';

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

function canFocus(element: Element): boolean {
  return element.matches(FOCUSABLE) && element.checkVisibility({ visibilityProperty: true });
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

/** A dialog or popover focuses its content as it opens, unless it is inert at that moment. */
function openWithoutFocus({ target, newState }: ToggleEvent): void {
  if (newState !== 'open' || !(target instanceof HTMLElement) || target.inert) return;
  target.inert = true;
  queueMicrotask(() => {
    target.inert = false;
    if (target.contains(present() ?? null)) return;
    const others = target instanceof HTMLDialogElement ? [...target.querySelectorAll(FOCUSABLE), target] : [];
    const first = [...target.querySelectorAll('[autofocus]'), ...others].find(canFocus);
    if (first) moveFocus(first);
  });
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
  addEventListener('beforetoggle', openWithoutFocus, true);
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
