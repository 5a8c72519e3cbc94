/** Finds the page's controls, and names them as a user would. */
import { computeAccessibleName, getRole } from 'dom-accessibility-api';

export interface Control {
  element: Element;
  role: string;
  /** Its name, numbered if others share it, as in "Delete #2". */
  label: string;
  /** Everything that it may be called. */
  names: string[];
}

const ROLES =
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox textbox searchbox slider spinbutton';
const CONTROLS = [
  'a[href], button, input, select, textarea, summary, canvas, [contenteditable]:not([contenteditable=false])',
  ...ROLES.split(' ').map((role) => `[role=${role}]`),
].join();
const MAX_NAME_LENGTH = 80;
const FAR_PX = 5000;

export function tidy(text: string, length = Infinity): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > length ? `${line.slice(0, length)}…` : line;
}

export function textOf(element: Element): string {
  return tidy(element instanceof HTMLElement ? element.innerText : element.textContent);
}

/** The children as they are drawn, through shadow trees and slots. */
export function childrenOf(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/** Whether it and all inside it are out of sight. A transparent element that takes clicks may show on hover. */
export function isHidden(element: Element): boolean {
  const { display, position, opacity, pointerEvents, overflowX, overflowY } = getComputedStyle(element);
  if (display === 'contents') return false;
  if (!element.checkVisibility() || (opacity === '0' && pointerEvents === 'none')) return true;
  const { width, height, left, right, bottom } = element.getBoundingClientRect();
  // A closed drawer waits beside the window, and a library measures text far outside it.
  if (position === 'fixed' && width > 0 && (right <= 0 || left >= innerWidth)) return true;
  if (position === 'absolute' && Math.min(right + scrollX, bottom + scrollY) < -FAR_PX) return true;
  const isCollapsed = (width === 0 && overflowX !== 'visible') || (height === 0 && overflowY !== 'visible');
  return isCollapsed && element !== document.body && !element.matches(CONTROLS);
}

export function visibleElements(parent: Element = document.body, found: Element[] = []): Element[] {
  for (const child of childrenOf(parent)) {
    if (!(child instanceof Element) || isHidden(child)) continue;
    if (getComputedStyle(child).visibility === 'visible') found.push(child);
    visibleElements(child, found);
  }
  return found;
}

export function isDisabled(element: Element): boolean {
  return element.closest(':disabled:not(fieldset), [aria-disabled=true]') !== null;
}

export function isChecked(element: Element): boolean {
  return element.matches(':checked, [aria-checked=true]');
}

function roleOf(element: Element): string {
  if (element.hasAttribute('role')) return getRole(element) ?? 'control';
  if (element instanceof HTMLInputElement && !/^(submit|reset|image)$/.test(element.type))
    return element.type === 'text' ? 'textbox' : element.type;
  if (element.matches('select, canvas')) return element.localName;
  return element.hasAttribute('contenteditable') ? 'textbox' : (getRole(element) ?? 'button');
}

/** The text beside a field whose label is not tied to it. */
function nearbyText(field: Element): string {
  const sides = field.matches('[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]')
    ? (['nextSibling', 'previousSibling'] as const)
    : (['previousSibling'] as const);
  for (let box: Element | null = field, level = 0; box && level < 3; box = box.parentElement, level++)
    for (const side of sides)
      for (let node = box[side]; node; node = node[side]) {
        if (node instanceof Element && (node.matches(CONTROLS) || node.querySelector(CONTROLS))) break;
        const isShown = node instanceof Element ? !isHidden(node) : node instanceof Text;
        const text = !isShown ? '' : node instanceof Element ? textOf(node) : tidy(node.textContent ?? '');
        if (text) return text.length <= MAX_NAME_LENGTH ? text : '';
      }
  return '';
}

function namesOf(element: Element, role: string): string[] {
  const isField = !/^(button|link|tab|option|menuitem.*|canvas)$/.test(role);
  const icon = /\blucide-([\w-]+)/.exec(element.querySelector('svg')?.getAttribute('class') ?? '')?.[1];
  const names = [
    computeAccessibleName(element),
    element.getAttribute('placeholder'),
    isField && nearbyText(element),
    !element.matches('select, textarea, [contenteditable]') && textOf(element),
    icon && `${icon} icon`,
    element.getAttribute('name'),
    element.id,
    role,
  ];
  return names.map((name) => tidy(name || '', MAX_NAME_LENGTH)).filter(Boolean);
}

export function findControls(): Control[] {
  const controls = visibleElements()
    .filter(
      (element) => element.matches(CONTROLS) && !element.matches(':is(input, select)[aria-hidden=true]'),
    )
    .map((element) => {
      const role = roleOf(element);
      const names = namesOf(element, role);
      return { element, role, names, label: names[0] ?? role };
    });
  for (const namesakes of Map.groupBy(controls, ({ label }) => label.toLowerCase()).values())
    if (namesakes.length > 1) namesakes.forEach((control, index) => (control.label += ` #${index + 1}`));
  return controls;
}

export function nameOf({ role, label }: Pick<Control, 'role' | 'label'>): string {
  return `${role} "${label}"`;
}

/** Joins the first few of a list, and counts the rest. */
export function someOf(items: string[], count: number, separator = ', '): string {
  const rest = items.length > count ? [`and ${items.length - count} more`] : [];
  return [...items.slice(0, count), ...rest].join(separator);
}
