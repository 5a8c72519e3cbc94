/** The functions that awk has built in. */
import { toRawText } from '../../text/bytes';
import { applyFormat, formatNumber, pad } from '../common/format';
import type { Match } from '../common/regex';
import { formatTime, zoneOf } from '../common/time';
import type { Interpreter } from './interpreter';
import { fromInput, isTrue, toNumber, type State, type Table, type Value } from './state';
import { isTarget, type Expression } from './syntax';

type BuiltIn = (awk: Interpreter, args: Expression[]) => Promise<Value>;

export const RECORD = { type: 'field', index: { type: 'constant', value: 0 } } as const;

/** Texts shorter than this are not worth remembering. */
const SHORT = 200;
let lastLong: { text: string; characters: string | string[] } | undefined;

/** A text in a form that is indexed by character. A loop over a long one asks for it again at each step. */
function charactersOf(text: string): string | string[] {
  if (text === lastLong?.text) return lastLong.characters;
  const characters = /[\ud800-\udbff]/.test(text) ? [...text] : text;
  if (text.length >= SHORT) lastLong = { text, characters };
  return characters;
}

const lengthOf = (text: string): number => charactersOf(text).length;

export function sprintf(state: State, [format, ...values]: Value[]): string {
  const next = (): Value => {
    if (values.length === 0) throw new Error('not enough arguments to satisfy format string');
    return values.shift();
  };
  if (/%\d+\$/.test(state.text(format).replaceAll('%%', '')))
    throw new Error('numbered arguments, such as %1$s, are not supported');
  return applyFormat(
    state.text(format),
    (conversion) => {
      const value = next();
      if (conversion.type === 's')
        return pad(conversion, [...state.text(value)].slice(0, conversion.precision).join(''));
      if (conversion.type !== 'c') return formatNumber(conversion, toNumber(value));
      if (state.isBytewise && typeof value !== 'string')
        return pad(conversion, toRawText(String.fromCharCode(toNumber(value) & 0xff)));
      return pad(
        conversion,
        typeof value === 'string'
          ? ([...value][0] ?? '\0')
          : String.fromCodePoint(Math.trunc(toNumber(value))),
      );
    },
    () => Math.trunc(toNumber(next())),
  );
}

/** A function of at least `least` plain values. */
const plain =
  (least: number, work: (values: Value[], awk: Interpreter) => Value | Promise<Value>): BuiltIn =>
  async (awk, args) => {
    if (args.length < least) throw new Error('too few arguments for a function');
    return work(await awk.values(args), awk);
  };
const numeric = (work: (...numbers: number[]) => number): BuiltIn =>
  plain(1, (values) => work(...values.map(toNumber)));
const textual = (work: (...texts: string[]) => Value): BuiltIn =>
  plain(1, (values, { state }) => work(...values.map((value) => state.text(value))));

function emptied({ state }: Interpreter, node?: Expression): Table {
  if (node?.type !== 'variable') throw new Error('an argument must be an array');
  const table = state.table(node.name);
  table.clear();
  return table;
}

const substitute =
  (last: number): BuiltIn =>
  async (awk, [regex, replacement, target = RECORD]) => {
    const [pattern, template] = [await awk.pattern(regex), await awk.text(replacement)];
    const place = isTarget(target) ? await awk.place(target) : undefined;
    const expand = ({ groups: [all = ''] }: Match): string =>
      template.replace(/\\\\\\[&\\]|\\\\&|\\&|&/g, (token) =>
        token === '&' ? all : token === '\\\\&' ? `\\${all}` : token.slice(token.length / 2),
      );
    const { text, count } = pattern.replace(
      place ? awk.state.text(place.get()) : await awk.text(target),
      1,
      last,
      expand,
    );
    if (count > 0) place?.set(text);
    return count;
  };

export const FUNCTIONS: Record<string, BuiltIn> = {
  async length(awk, [node = RECORD]) {
    const variable = node.type === 'variable' ? awk.state.variable(node.name) : undefined;
    return variable?.table?.size ?? lengthOf(await awk.text(node));
  },
  substr: plain(2, ([value, from, ...rest], { state }) => {
    const text = state.text(value);
    const start = Math.max(Math.trunc(toNumber(from)), 1) - 1;
    const end = rest.length > 0 ? start + Math.max(Math.trunc(toNumber(rest[0])), 0) : undefined;
    const part = charactersOf(text).slice(start, end);
    return typeof part === 'string' ? part : part.join('');
  }),
  index: textual((text = '', part = '') =>
    text.includes(part) ? lengthOf(text.slice(0, text.indexOf(part))) + 1 : 0,
  ),
  async split(awk, [source, array, by, separators]) {
    if (separators) throw new Error('a fourth argument of split is not supported');
    const separator = !by
      ? awk.state.setting('FS')
      : await (by.type === 'regex' ? awk.pattern(by) : awk.text(by));
    const parts = awk.state.split(await awk.text(source), separator);
    const table = emptied(awk, array);
    parts.forEach((part, index) => table.set(String(index + 1), fromInput(part)));
    return parts.length;
  },
  sub: substitute(1),
  gsub: substitute(Infinity),
  async gensub(awk, [regex, replacement, how, target = RECORD]) {
    const [pattern, template, which] = [
      await awk.pattern(regex),
      await awk.text(replacement),
      await awk.text(how),
    ];
    const first = Math.max(toNumber(which), 1);
    const expand = ({ groups }: Match): string =>
      template.replace(
        /\\(\d)|\\([^])|&/g,
        (_, group?: string, other?: string) => other ?? groups[Number(group ?? 0)] ?? '',
      );
    return pattern.replace(await awk.text(target), first, /^g/i.test(which) ? Infinity : first, expand).text;
  },
  async match(awk, [source, regex, array]) {
    const text = await awk.text(source);
    const match = (await awk.pattern(regex, Boolean(array))).find(text);
    const table = array && emptied(awk, array);
    match?.groups.forEach((group, index) => {
      if (!table || group === undefined) return;
      const prefix = index + awk.state.setting('SUBSEP');
      table.set(String(index), fromInput(group));
      table.set(`${prefix}start`, lengthOf(text.slice(0, match.starts?.[index])) + 1);
      table.set(`${prefix}length`, lengthOf(group));
    });
    awk.state.set('RSTART', match ? lengthOf(text.slice(0, match.start)) + 1 : 0);
    awk.state.set('RLENGTH', match ? lengthOf(match.groups[0] ?? '') : -1);
    return awk.state.get('RSTART');
  },
  sprintf: plain(1, (values, { state }) => sprintf(state, values)),
  tolower: textual((text = '') => text.toLowerCase()),
  toupper: textual((text = '') => text.replace(/[^ß]+/g, (part) => part.toUpperCase())),
  int: numeric(Math.trunc),
  sqrt: numeric(Math.sqrt),
  exp: numeric(Math.exp),
  log: numeric(Math.log),
  sin: numeric(Math.sin),
  cos: numeric(Math.cos),
  atan2: numeric(Math.atan2),
  rand: plain(0, (_, { random }) => {
    random.state = (random.state + 0x9e3779b9) | 0;
    const mixed = Math.imul(random.state ^ (random.state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  }),
  srand: plain(0, ([seed = Date.now() / 1000], { random }) => {
    const previous = random.seed;
    random.state = random.seed = Math.trunc(toNumber(seed));
    return previous;
  }),
  systime: plain(0, () => Math.floor(Date.now() / 1000)),
  strftime: plain(
    0,
    ([format = '%a %b %e %H:%M:%S %Z %Y', seconds = Date.now() / 1000, isUtc], { state, run }) =>
      formatTime(state.text(format), toNumber(seconds) * 1000, isTrue(isUtc) ? 'UTC' : zoneOf(run.ctx)),
  ),
  system: plain(1, ([command], { state, streams }) => streams.system(state.text(command))),
  close: plain(1, ([name], { state, streams }) => streams.close(state.text(name))),
  fflush: plain(0, (_, { streams }) => streams.flush().then(() => 0)),
};
