/** The arguments of `check_page`. Models write actions in many forms, and each form that has one meaning is read. */
import * as z from 'zod';
import { isObject } from '$lib/base/json';
import type { Action } from './protocol';

const MAX_ACTIONS = 40;
const MAX_WAIT_MS = 3_600_000;
export const DEFAULT_WIDTH = 1280;
const [MIN_WIDTH, MAX_WIDTH] = [240, 2560];
const NAMED_WIDTHS: Record<string, number> = { phone: 390, mobile: 390, tablet: 768, desktop: DEFAULT_WIDTH };

const VERBS: Record<Action['action'], string[]> = {
  click: ['click', 'tap', 'toggle'],
  fill: ['fill', 'type', 'input', 'select', 'selectoption', 'set', 'check', 'uncheck'],
  press: ['press', 'presskey', 'keypress', 'keydown', 'key'],
  wait: ['wait', 'sleep'],
};
const TARGET_KEYS = ['target', 'label', 'name', 'placeholder', 'selector', 'element', 'field', 'button'];
const VALUE_KEYS = ['value', 'key', 'keys', 'option', 'with', 'ms', 'duration'];

type Fields = Record<string, unknown>;

const lettersOf = (word: unknown): string =>
  String(word)
    .toLowerCase()
    .replace(/[\s_-]/g, '');

function kindOf(word: unknown): string | undefined {
  return Object.entries(VERBS).find(([, words]) => words.includes(lettersOf(word)))?.[0];
}

function firstOf(fields: Fields, keys: string[]): string | undefined {
  const value = keys.map((key) => fields[key]).find((each) => /string|number|boolean/.test(typeof each));
  return value === undefined ? undefined : String(value);
}

/** Reads `click Add`, `press: Enter` and `fill "Name" with "Ada"`. */
function fromSentence(sentence: string): unknown {
  const [, verb = '', rest = ''] = /^\s*(\w+)[\s:]+(.*)$/s.exec(sentence.trimEnd()) ?? [];
  const unquoted = (text?: string): string | undefined => text?.replace(/^(["'])(.*)\1$/s, '$2');
  const [, target = rest, value] =
    (kindOf(verb) === 'fill' && /^(.+?)(?: with | ?= ?)(.*)$/s.exec(rest)) || [];
  return kindOf(verb) ? { action: verb, target: unquoted(target), value: unquoted(value) } : sentence;
}

/** Reads `{ click: "Add" }`, `{ fill: "Name", value: "Ada" }`, `{ fill: { label, value } }` and `{ fill: { Name: "Ada" } }`. */
function fromVerbKey(fields: Fields): Fields[] {
  const action = Object.values(VERBS)
    .flat()
    .find((verb) => verb in fields);
  const { [action ?? '']: given, ...rest } = fields;
  if (!action) return [fields];
  if (!isObject(given))
    return [{ ...rest, action, [/press|wait/.test(kindOf(action) ?? '') ? 'value' : 'target']: given }];
  const isByName = kindOf(action) === 'fill' && !('value' in given) && !('text' in given);
  return isByName
    ? Object.entries(given).map(([target, value]) => ({ action, target, value }))
    : [{ ...given, action }];
}

function tidyAction(fields: Fields): Fields {
  const verb = lettersOf(fields.action ?? fields.type);
  const action = kindOf(verb) ?? fields.action ?? fields.type;
  let [target, value] = [firstOf(fields, TARGET_KEYS) || undefined, firstOf(fields, VALUE_KEYS)];
  if (target) value ??= firstOf(fields, ['text']);
  else target = firstOf(fields, ['text']);
  if (action === 'click') return { action, target: target ?? value };
  if (action === 'wait' && fields.seconds) return { action, value: `${firstOf(fields, ['seconds'])} s` };
  if (action !== 'fill') return value ? { action, target, value } : { action, value: target };
  if (verb.endsWith('check')) value ??= String(verb === 'check');
  return verb === 'select' && value === undefined ? { action: 'click', target } : { action, target, value };
}

function tidyActions(given: unknown): unknown {
  return [given || []].flat().flatMap((each: unknown) => {
    const fields = typeof each === 'string' ? fromSentence(each) : each;
    if (!isObject(fields)) return [fields];
    const isNamed = 'action' in fields || kindOf(fields.type);
    return (isNamed ? [fields] : fromVerbKey(fields)).map(tidyAction);
  });
}

function tidyWidth(given: unknown): unknown {
  const width = typeof given === 'string' ? (NAMED_WIDTHS[given.toLowerCase()] ?? parseInt(given)) : given;
  return typeof width === 'number' ? Math.round(width) || DEFAULT_WIDTH : given;
}

const listedAction = z.object({
  action: z.enum(['click', 'fill', 'press', 'wait']),
  target: z.string().optional().describe('Visible text or label'),
  value: z.string().optional().describe('Text, key or ms'),
});

export const input = {
  path: z.string(),
  actions: z.preprocess(tidyActions, z.array(listedAction)).optional(),
  width: z.preprocess(tidyWidth, z.number()).optional(),
};

/** Throws what the model should be told if an action lacks a part. */
export function readActions(listed: z.output<typeof listedAction>[]): Action[] {
  if (listed.length > MAX_ACTIONS) throw new Error(`A check takes at most ${MAX_ACTIONS} actions.`);
  return listed.map(({ action, target, value }, index) => {
    if (action === 'click' && target) return { action, target };
    if (action === 'fill' && target && value !== undefined) return { action, target, value };
    if (action === 'press' && value) return { action, target, value };
    const ms =
      parseFloat(value ?? '1000') *
      (/\d\s*s/.test(value ?? '') ? 1000 : /min/.test(value ?? '') ? 60_000 : 1);
    if (action === 'wait' && ms >= 0 && ms <= MAX_WAIT_MS) return { action, ms };
    const example = {
      click: '"target":"Save"',
      fill: '"target":"Name","value":"Ada"',
      press: '"value":"Enter"',
      wait: '"value":"2000"',
    }[action];
    const limit = action === 'wait' ? ', with an hour at most' : '';
    throw new Error(
      `Action ${index + 1} is incomplete. Write it as {"action":"${action}",${example}}${limit}.`,
    );
  });
}

export function readWidth(width = DEFAULT_WIDTH): number {
  if (width >= MIN_WIDTH && width <= MAX_WIDTH) return width;
  throw new Error(`The width must be from ${MIN_WIDTH} to ${MAX_WIDTH} pixels. A phone has 390.`);
}
