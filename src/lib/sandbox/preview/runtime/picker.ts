/** Lets the user point at an element. The app starts and ends this, and ignores a choice that it did not ask for. */
import type { PickerCommand, PickerReport } from '../messages';
import { describeElement } from './inspect';
import { Outline } from './outline';
import { onMessage, send } from './port';

const SOURCE = 'data-easel-source';
/** The click and the second half of a double click follow a choice, and the page must not get them either. */
const AFTER_CHOICE_MS = 500;
const PRESSES = 'mousedown click dblclick auxclick contextmenu dragstart keydown'.split(' ');
/** Their defaults stay, so that the user can still scroll. */
const MOVES = [
  ...['down', 'up', 'move', 'over', 'out', 'enter', 'leave', 'cancel'].map((type) => `pointer${type}`),
  ...['up', 'move', 'over', 'out', 'enter', 'leave'].map((type) => `mouse${type}`),
  ...['touchstart', 'touchmove', 'touchend', 'wheel', 'keyup'],
];

/** Call it before anything else listens to the pointer, so that these listeners come first. */
export function offerPicker(): void {
  const outline = new Outline();
  const report = (picker: PickerReport): void => send({ picker });
  let isPicking = false;
  let chosenAt = -Infinity;
  let pointed: Element | undefined;

  function point(element: Element | undefined): void {
    pointed = element;
    outline.surround(element);
  }

  function stop(): void {
    isPicking = false;
    point(undefined);
  }

  function choose(element: Element): void {
    const [, path, line] =
      /^(.+):(\d+)$/.exec(element.closest(`[${SOURCE}]`)?.getAttribute(SOURCE) ?? '') ?? [];
    const location = path ? { path, line: Number(line) } : undefined;
    report({ type: 'chosen', text: describeElement(element), location });
    chosenAt = performance.now();
    stop();
  }

  function stepTo(element: Element | undefined): void {
    if (!element) return;
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    point(element);
    report({ type: 'pointed', text: describeElement(element) });
  }

  function obey(command: PickerCommand): void {
    if (command === 'start') isPicking = true;
    else if (command === 'stop') stop();
    else if (isPicking && command === 'choose') return pointed && choose(pointed);
    else if (isPicking) stepTo(neighbourOf(pointed, command));
  }

  function intercept(event: Event): void {
    if (!event.isTrusted || (!isPicking && performance.now() > chosenAt + AFTER_CHOICE_MS)) return;
    event.stopImmediatePropagation();
    if (PRESSES.includes(event.type)) event.preventDefault();
    if (!isPicking) return;
    if (event instanceof KeyboardEvent && event.key === 'Escape') return report({ type: 'cancelled' });
    if (!(event.target instanceof Element) || !(event instanceof MouseEvent)) return;
    // A drawing counts as one element.
    const target = event.target.closest('svg') ?? event.target;
    if (event.type === 'pointermove') point(target);
    // A disabled control gets no click, and a screen reader may send nothing but the click.
    else if (/^(pointerup|click)$/.test(event.type) && event.button === 0) choose(target);
  }

  for (const type of PRESSES) addEventListener(type, intercept, { capture: true });
  for (const type of MOVES) addEventListener(type, intercept, { capture: true, passive: true });
  onMessage(({ picker }) => picker && obey(picker as PickerCommand));
  report({ type: 'ready' });
}

function neighbourOf(from: Element | undefined, step: PickerCommand): Element | undefined {
  const shown = [...document.querySelectorAll('body *:not(svg *)')].filter((element) => {
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && height > 0;
  });
  if (step === 'parent')
    return shown.findLast((element) => element !== from && element.contains(from ?? null));
  const at = from ? shown.indexOf(from) : -1;
  return step === 'next' ? shown[(at + 1) % shown.length] : shown.at(Math.max(at, 0) - 1);
}
