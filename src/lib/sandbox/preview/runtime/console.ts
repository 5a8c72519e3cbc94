import { MAX_LOG_LENGTH, type LogEntry } from '../messages';
import { formatArguments, formatTable } from './inspect';
import { locateStack } from './locate';
import { send } from './port';

const ENTRIES_PER_SECOND = 100;

/** Gives a function that sends entries, up to a number each second. One that is left out is not even formatted. */
function limitedLog(): (entry: () => LogEntry) => void {
  let count = 0;

  function endSecond(): void {
    const omitted = count - ENTRIES_PER_SECOND;
    count = 0;
    if (omitted > 0)
      send({ log: { level: 'warn', text: `Too many messages at once. Left out: ${omitted}.` } });
  }

  return (make) => {
    if (count++ === 0) setTimeout(endSecond, 1000);
    if (count > ENTRIES_PER_SECOND) return;
    const entry = make();
    send({ log: { ...entry, text: entry.text.slice(0, MAX_LOG_LENGTH + 1) } });
  };
}

// Each has its own limit, so that a flood of one kind hides nothing of another.
const logFault = limitedLog();
const logLevel = { log: limitedLog(), warn: limitedLog(), error: limitedLog() };

/** Reports what the runtime itself has noticed, such as an uncaught error. */
export function log(entry: LogEntry): void {
  logFault(() => entry);
}

export function reportConsole(): void {
  const counts = new Map<string, number>();
  const timers = new Map<string, number>();
  let indent = '';

  function print(level: LogEntry['level'], format: () => string, error?: Error): void {
    logLevel[level](() => ({
      level,
      text: format().replace(/^/gm, indent),
      location: locateStack(error?.stack),
    }));
  }

  function printer(level: LogEntry['level']): (...values: unknown[]) => void {
    return (...values) =>
      print(
        level,
        () => formatArguments(values),
        values.find((value) => value instanceof Error),
      );
  }

  const output = printer('log');

  function group(...label: unknown[]): void {
    if (label.length > 0) output(...label);
    indent = `${indent}  `.slice(0, 20);
  }

  function timeLog(label = 'default'): void {
    const start = timers.get(label);
    if (start !== undefined) output(`${label}: ${(performance.now() - start).toFixed(1)} ms`);
  }

  Object.assign(console, {
    log: output,
    info: output,
    debug: output,
    trace: output,
    dirxml: output,
    dir: (value: unknown) => output(value),
    warn: printer('warn'),
    error: printer('error'),
    table: (data: unknown, columns?: unknown) => print('log', () => formatTable(data, columns)),
    assert(holds?: unknown, ...values: unknown[]) {
      if (!holds)
        print('error', () => `Assertion failed${values.length ? ': ' : ''}${formatArguments(values)}`);
    },
    count(label = 'default') {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      output(`${label}: ${counts.get(label)}`);
    },
    countReset: (label = 'default') => void counts.delete(label),
    group,
    groupCollapsed: group,
    groupEnd: () => void (indent = indent.slice(2)),
    time: (label = 'default') => void timers.set(label, performance.now()),
    timeLog,
    timeEnd(label = 'default') {
      timeLog(label);
      timers.delete(label);
    },
  } satisfies Partial<Console>);
}
