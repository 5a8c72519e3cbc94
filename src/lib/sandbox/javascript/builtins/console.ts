import { format, inspect, type InspectOptions } from 'node-inspect-extracted';
import { scriptTime as now } from '../system/replay';
import { tidyTrace } from '../system/stack';
import { stderr, stdout } from '../system/stdio';

const counts = new Map<string, number>();
const timers = new Map<string, number>();
let indent = '';

function showAs<Value>(
  prototype: Value,
  value: (this: Value, depth: number, options: InspectOptions) => string,
): void {
  Object.defineProperty(prototype, inspect.custom, { value, writable: true, configurable: true });
}

// The library would call every promise pending. To ask a promise for its state would also mark its rejection as handled.
showAs(Promise.prototype, () => 'Promise { <await it to see its value> }');

// An iterator shows its items only by giving them up, so it is refilled.
for (const collection of [new Map(), new Set()]) {
  showAs<IterableIterator<unknown>>(Object.getPrototypeOf(collection.keys()), function (depth, options) {
    const items = [...this];
    const refill = items.values();
    Object.defineProperty(this, 'next', { value: () => refill.next(), writable: true, configurable: true });
    const arePairs = items.length > 0 && items.every((item) => Array.isArray(item) && item.length === 2);
    const kind = `${collection.constructor.name} ${arePairs ? 'Entries' : 'Iterator'}`;
    return `[${kind}] {${inspect(items, { ...options, depth }).slice(1, -1) || '  '}}`;
  });
}

// A browser keeps what these hold out of the library's sight.
showAs(URLSearchParams.prototype, function () {
  const pairs = [...this].map(([name, value]) => `${inspect(name)} => ${inspect(value)}`);
  return `URLSearchParams {${pairs.length > 0 ? ` ${pairs.join(', ')} ` : ''}}`;
});
showAs(Headers.prototype, function () {
  return `Headers ${inspect(Object.fromEntries(this))}`;
});
for (const [kind, fields] of [
  [Response, ['status', 'statusText', 'headers', 'ok', 'url']],
  [Request, ['method', 'url', 'headers']],
  [Blob, ['size', 'type']],
] as const) {
  showAs<object>(kind.prototype, function () {
    return `${kind.name} ${inspect(Object.fromEntries(fields.map((field) => [field, Reflect.get(this, field)])))}`;
  });
}

function printer(stream: typeof stdout): (...values: unknown[]) => void {
  return (...values) => {
    values.forEach(tidyTrace);
    const text = format(...values);
    stream.write(`${indent ? indent + text.replaceAll('\n', `\n${indent}`) : text}\n`);
  };
}

const log = printer(stdout);
const error = printer(stderr);

function group(...label: unknown[]): void {
  if (label.length > 0) log(...label);
  indent += '  ';
}

function timeLog(label = 'default', ...values: unknown[]): void {
  const start = timers.get(label);
  if (start === undefined) return error(`Warning: No such label '${label}'`);
  const ms = now() - start;
  log('%s: %s', label, ms < 1000 ? `${Number(ms.toFixed(3))}ms` : `${(ms / 1000).toFixed(3)}s`, ...values);
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** The columns that text takes in a terminal. */
function widthOf(text: string): number {
  const wide = /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\uff01-\uff60]/gu;
  return [...text.replace(/\p{Mark}/gu, '').replace(wide, '  ')].length;
}

function cellOf(value: unknown): string {
  const depth = isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2 ? -1 : 0;
  return inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity });
}

function rowsOf(data: object, wanted?: string[]): string[][] {
  if (data instanceof Map || data instanceof Set) {
    const head = ['(iteration index)', ...(data instanceof Map ? ['Key'] : []), 'Values'];
    const cells = (item: unknown): unknown[] => (data instanceof Map ? (item as unknown[]) : [item]);
    return [head, ...[...data].map((item, index) => [index, ...cells(item)].map(cellOf))];
  }
  const entries = Object.entries(data);
  const items = entries.map(([, item]) => item);
  const keys = wanted ?? Object.keys(Object.assign({}, ...items.filter(isObject)));
  const hasPlain = !wanted && !items.every(isObject);
  const rows = entries.map(([index, item]) => [
    index,
    ...keys.map((key) => (isObject(item) && Object.hasOwn(item, key) ? cellOf(Reflect.get(item, key)) : '')),
    ...(hasPlain ? [isObject(item) ? '' : cellOf(item)] : []),
  ]);
  return [['(index)', ...keys, ...(hasPlain ? ['Values'] : [])], ...rows];
}

function table(data: unknown, columns?: string[]): void {
  if (!isObject(data)) return log(data);
  const [head = [], ...rows] = rowsOf(data, columns);
  const widths = head.map((title, at) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[at] ?? '')), widthOf(title)),
  );
  const rule = ([left, middle, right]: string): string =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const line = (row: string[]): string =>
    `│ ${row.map((cell, at) => cell + ' '.repeat((widths[at] ?? 0) - widthOf(cell))).join(' │ ')} │`;
  log([rule('┌┬┐'), line(head), rule('├┼┤'), ...rows.map(line), rule('└┴┘')].join('\n'));
}

export const nodeConsole = {
  log,
  info: log,
  debug: log,
  error,
  warn: error,
  table,
  group,
  groupCollapsed: group,
  groupEnd: () => void (indent = indent.slice(2)),
  dir: (value: unknown, options?: InspectOptions) =>
    log('%s', inspect(value, { customInspect: false, ...options })),
  trace: (...values: unknown[]) => error(new Error(format(...values)).stack?.replace(/^Error/, 'Trace')),
  assert(condition: unknown, ...values: unknown[]): void {
    if (!condition) error(['Assertion failed', ...(values.length > 0 ? [format(...values)] : [])].join(': '));
  },
  count(label = 'default'): void {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    log('%s: %d', label, counts.get(label));
  },
  countReset: (label = 'default') => void counts.delete(label),
  time: (label = 'default') => void timers.set(label, now()),
  timeLog,
  timeEnd(label = 'default'): void {
    timeLog(label);
    timers.delete(label);
  },
  /** As in Node, it does nothing when the output is not a terminal. */
  clear(): void {},
};
