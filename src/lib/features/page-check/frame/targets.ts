/** Finds the element that an action names, or says what there is instead. */
import {
  findControls,
  isDisabled,
  nameOf,
  someOf,
  textOf,
  tidy,
  visibleElements,
  type Control,
} from './elements';
import { runFor } from './settle';
import { reveal } from './stand-ins/quiet';

/** An action cannot be done. Its message is for the model. */
export class Refusal extends Error {}

export interface Target extends Control {
  /** What a pointer at `x` and `y` meets, which may be inside the element. */
  hit: Element;
  x: number;
  y: number;
}

/** How long a target may take to appear or become usable, in page time. */
const PATIENCE_MS = 3000;
const RETRY_MS = 250;
const MAX_LISTED = 30;
/** Where a pointer tries an element, as shares of its width and height. */
const SPOTS = [
  [0.5, 0.5],
  [0.1, 0.5],
  [0.9, 0.5],
  [0.5, 0.1],
  [0.5, 0.9],
] as const;

const plain = (text: string): string => tidy(text.toLowerCase().replace(/[:*…]|\.{3}/g, ' ')) || text;
const isField = ({ role }: Control): boolean => !/^(button|link|tab|option|menuitem|canvas)$/.test(role);

function hasWords(text: string, words: string): boolean {
  const escaped = words.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return new RegExp(`(?<![a-z\\d])${escaped}(?![a-z\\d])`).test(text);
}

/** Any element can be clicked, since a listener cannot be seen. Text inside a control stands for that control. */
function asTargets(elements: Element[], controls: Control[]): Control[] {
  const innermost = elements.filter((each, index) => !each.contains(elements[index + 1] ?? null));
  const targets = innermost.map(
    (element) =>
      controls.findLast((control) => control.element.contains(element)) ?? {
        element,
        role: 'text',
        label: tidy(textOf(element), 60),
        names: [],
      },
  );
  return [...new Set(targets)];
}

function bySelector(selector: string): Element[] {
  try {
    return visibleElements().filter((element) => element.matches(selector));
  } catch {
    return [];
  }
}

/** The best matches. Whole names come before parts of names, and controls before plain text. */
function matchesOf(name: string, all: Control[], fieldsOnly: boolean): Control[] {
  const controls = fieldsOnly ? all.filter(isField) : all;
  const wanted = plain(name);
  const byName = (test: (text: string) => boolean): Control[] =>
    controls.filter(({ names }) => names.map(plain).some(test));
  const byText = (test: (text: string) => boolean): Control[] =>
    fieldsOnly
      ? []
      : asTargets(
          visibleElements().filter((element) => test(plain(textOf(element)))),
          all,
        );
  const searches = [
    () => controls.filter(({ label }) => label === name),
    () => controls.filter((control) => [control.label, nameOf(control)].map(plain).includes(wanted)),
    () => controls.filter(({ names: [first = ''] }) => plain(first) === wanted),
    () => byName((text) => text === wanted),
    () => byText((text) => text === wanted),
    () => controls.filter(({ role, names }) => names.some((each) => plain(`${each} ${role}`) === wanted)),
    () => byName((text) => hasWords(text, wanted)),
    () => byText((text) => hasWords(text, wanted)),
    () => asTargets(bySelector(name), all).filter((target) => !fieldsOnly || controls.includes(target)),
  ];
  for (const search of searches) {
    const found = search();
    if (found.length > 0) return found;
  }
  return [];
}

/** Finds a spot where a pointer reaches the element or its label. Otherwise it gives what is in the way. */
function aimAt(control: Control): Target | { cover: Element | null } {
  let cover: Element | null = null;
  for (const element of [control.element, ...((control.element as HTMLInputElement).labels ?? [])]) {
    reveal(element);
    const { left, top, width, height } = element.getClientRects()[0] ?? new DOMRect();
    for (const [across, down] of SPOTS) {
      const [x, y] = [left + width * across, top + height * down];
      const hit = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
      // Text often lets clicks through to the card that it is on.
      const isBeneath = control.role === 'text' && hit?.contains(element) && !hit.matches('html, body');
      if (hit && (element.contains(hit) || isBeneath)) return { ...control, hit, x, y };
      cover ??= hit;
    }
  }
  return { cover };
}

function describeCover(cover: Element | null): string {
  if (!cover) return 'is outside the window';
  const dialog = visibleElements().findLast((each) =>
    each.matches('dialog, [role$=dialog], [role=menu], [role=listbox]'),
  );
  if (dialog) return `is covered by an open ${dialog.role ?? 'dialog'}: "${tidy(textOf(dialog), 80)}"`;
  if (cover.matches('html, body')) return 'takes no clicks';
  const tag = tidy(/^<[^>]*/.exec(cover.outerHTML)?.[0].replace(/ data-easel[\w-]*="[^"]*"/g, '') ?? '', 100);
  return `is covered by ${tag}> ${tidy(textOf(cover), 60)}`.trim();
}

function locate(name: string, fieldsOnly: boolean): Target {
  const controls = findControls();
  let found = matchesOf(name, controls, fieldsOnly);
  const [, base, number] = /^(.+?)\s*#(\d+)"?$/.exec(name) ?? [];
  if (found.length === 0 && base)
    found = matchesOf(base, controls, fieldsOnly).slice(Number(number) - 1, Number(number));
  // Of namesakes in and behind a dialog, the one in front is meant.
  const reachable = found.length > 1 ? found.slice(0, MAX_LISTED).filter((each) => 'hit' in aimAt(each)) : [];
  const [control, ...others] = reachable.length === 1 ? reachable : found;

  if (!control) {
    const kind = fieldsOnly ? 'field' : 'control';
    const names = (fieldsOnly ? controls.filter(isField) : controls).map(nameOf);
    const list = names.length > 0 ? `Its ${kind}s are: ${someOf(names, MAX_LISTED)}` : `It has no ${kind}s`;
    throw new Refusal(`The page shows no ${fieldsOnly ? 'field' : 'control or text'} "${name}". ${list}.`);
  }
  if (others.length > 0) {
    const choices = found.map(({ role, label, element }, index) => {
      const around = tidy(textOf(element.closest('li, tr') ?? element.parentElement ?? element), 50);
      return `${nameOf({ role, label: role === 'text' ? `${name} #${index + 1}` : label })} in "${around}"`;
    });
    throw new Refusal(`"${name}" fits ${found.length} things. Name one of: ${someOf(choices, 10, '; ')}.`);
  }
  if (isDisabled(control.element)) throw new Refusal(`The ${nameOf(control)} is disabled.`);
  const aim = aimAt(control);
  if ('cover' in aim) throw new Refusal(`The ${nameOf(control)} ${describeCover(aim.cover)}.`);
  return aim;
}

/** Gives the page some time if the target is not usable yet. Throws a `Refusal` if it does not become so. */
export async function findTarget(name: string, { fieldsOnly = false } = {}): Promise<Target> {
  for (let waited = 0; ; waited += await runFor(Math.max(RETRY_MS, waited))) {
    try {
      return locate(name, fieldsOnly);
    } catch (error) {
      if (waited >= PATIENCE_MS) throw error;
    }
  }
}
