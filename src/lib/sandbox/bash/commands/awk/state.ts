/** The values, variables and present record of an awk program. */
import { megabytes } from '$lib/sandbox/limits';
import { applyFormat, formatNumber } from '../common/format';
import { Pattern } from '../common/regex';
import { unescapeString } from './lexer';

/** Text from the input that looks like a number, and compares as one. */
class NumericText {
  constructor(readonly text: string) {}
}

/** Undefined is a variable that has not been set, which is both 0 and "". */
export type Value = number | string | NumericText | undefined;
export type Table = Map<string, Value>;

export interface Variable {
  value?: Value;
  table?: Table;
  /** The variable that was given for this parameter, which becomes an array if this does. */
  argument?: Variable;
}

const NUMBER = /^\s*[-+]?(\d+(?:\.\d*)?|\.\d+)([eE][-+]?\d+)?/;
const ONLY_NUMBER = new RegExp(`${NUMBER.source}\\s*$`);
const MOST_FIELDS = 10_000_000;
const MOST_PATTERNS = 20_000;
/** Arrays live outside the sandbox's budget of memory, so they have a limit of their own. */
const ARRAY_BYTES = 512 * 2 ** 20;
/** What an element takes besides its text. */
const ELEMENT_BYTES = 64;
const DEFAULTS = {
  FS: ' ',
  OFS: ' ',
  ORS: '\n',
  RS: '\n',
  SUBSEP: '\x1c',
  CONVFMT: '%.6g',
  OFMT: '%.6g',
  NR: 0,
  FNR: 0,
  RSTART: 0,
  RLENGTH: -1,
  FILENAME: '',
};

export const fromInput = (text: string): Value => (ONLY_NUMBER.test(text) ? new NumericText(text) : text);

export function toNumber(value: Value): number {
  if (typeof value === 'number') return value;
  return Number(NUMBER.exec(value instanceof NumericText ? value.text : (value ?? ''))?.[0] ?? 0);
}

export const isTrue = (value: Value): boolean =>
  typeof value === 'string' ? value !== '' : toNumber(value) !== 0;

const sizeOf = (value: Value): number =>
  value instanceof NumericText ? value.text.length : typeof value === 'string' ? value.length : 0;

export class State {
  /** The parameters of the function being run. */
  locals = new Map<string, Variable>();
  private readonly globals = new Map<string, Variable>(
    Object.entries(DEFAULTS).map(([name, value]) => [name, { value }]),
  );
  private readonly patterns = new Map<string, Pattern>();
  private readonly locatingPatterns = new Map<string, Pattern>();
  private record = '';
  /** Split when first needed, by the `FS` that held when the record was read. */
  private splitFields: Value[] | undefined;
  private separator = ' ';
  /** The `OFS` of the last change to a field, until the record is next needed and joined with it. */
  private joiner: string | undefined;
  /** How much the arrays may grow before they are measured again. */
  private room = ARRAY_BYTES;

  constructor(readonly isBytewise: boolean) {}

  text(value: Value, format = 'CONVFMT'): string {
    if (typeof value !== 'number') return value instanceof NumericText ? value.text : (value ?? '');
    if (Number.isInteger(value)) return String(Number.isSafeInteger(value) ? value : BigInt(value));
    return applyFormat(this.setting(format), (conversion) => formatNumber(conversion, value));
  }

  setting(name: string): string {
    return this.text(this.globals.get(name)?.value);
  }

  compare(a: Value, b: Value): number {
    const asText = typeof a === 'string' || typeof b === 'string';
    const [left, right] = asText ? [this.text(a), this.text(b)] : [toNumber(a), toNumber(b)];
    return left < right ? -1 : left > right ? 1 : 0;
  }

  pattern(source: string, locatesGroups = false): Pattern {
    const cache = locatesGroups ? this.locatingPatterns : this.patterns;
    let pattern = cache.get(source);
    if (!pattern) {
      const options = { locatesGroups, isBytewise: this.isBytewise };
      if (cache.size >= MOST_PATTERNS) cache.clear();
      cache.set(source, (pattern = new Pattern(unescapeString(source, true), 'awk', options)));
    }
    return pattern;
  }

  /** Sets an element, within the limit on arrays. */
  store(table: Table, key: string, value: Value): void {
    this.room -= sizeOf(value) + (table.has(key) ? -sizeOf(table.get(key)) : ELEMENT_BYTES + key.length);
    table.set(key, value);
    if (this.room >= 0) return;
    const variables = [...this.globals.values(), ...this.locals.values()];
    let bytes = 0;
    for (const each of new Set(variables.map((variable) => variable.table)))
      for (const [name, element] of each ?? []) bytes += ELEMENT_BYTES + name.length + sizeOf(element);
    if (bytes > ARRAY_BYTES) throw new Error(`the arrays take over ${megabytes(ARRAY_BYTES)} of memory`);
    this.room = Math.max(ARRAY_BYTES - bytes, ARRAY_BYTES / 8);
  }

  variable(name: string): Variable {
    let variable = this.locals.get(name) ?? this.globals.get(name);
    if (!variable) this.globals.set(name, (variable = {}));
    return variable;
  }

  table(name: string, variable = this.variable(name)): Table {
    if (variable.value !== undefined) throw new Error(`attempt to use scalar \`${name}' as an array`);
    return (variable.table ??= variable.argument ? this.table(name, variable.argument) : new Map());
  }

  get(name: string): Value {
    if (name === 'NF') return this.fields.length;
    const { value, table } = this.variable(name);
    if (table) throw new Error(`attempt to use array \`${name}' in a scalar context`);
    return value;
  }

  set(name: string, value: Value): void {
    if (name === 'NF') this.resize(toNumber(value));
    else this.variable(name).value = value;
  }

  field(index: number): Value {
    if (index < 0) throw new Error(`attempt to access field ${index}`);
    if (index > 0) return this.fields[index - 1] ?? '';
    if (this.joiner !== undefined)
      this.record = Array.from(this.fields, (value) => this.text(value)).join(this.joiner);
    this.joiner = undefined;
    return fromInput(this.record);
  }

  setField(index: number, value: Value): void {
    if (index < 0) throw new Error(`attempt to access field ${index}`);
    if (index === 0) {
      [this.record, this.separator] = [this.text(value), this.setting('FS')];
      this.splitFields = this.joiner = undefined;
    } else {
      this.fields[index - 1] = value;
      this.resize(this.fields.length);
    }
  }

  split(text: string, separator: string | Pattern): string[] {
    if (text === '') return [];
    if (separator === ' ') return text.match(/[^ \t\n]+/g) ?? [];
    if (separator === '') return [...text];
    if (typeof separator === 'string' && separator.length === 1) return text.split(separator);
    const parts: string[] = [];
    let position = 0;
    for (const { start, end } of (typeof separator === 'string'
      ? this.pattern(separator)
      : separator
    ).findAll(text)) {
      if (start === end) continue;
      parts.push(text.slice(position, start));
      position = end;
    }
    return [...parts, text.slice(position)];
  }

  private get fields(): Value[] {
    return (this.splitFields ??= this.splitRecord().map(fromInput));
  }

  private splitRecord(): string[] {
    const { record, separator } = this;
    const content = this.setting('FPAT');
    if (content && record)
      return Array.from(this.pattern(content).findAll(record), ({ groups }) => groups[0] ?? '');
    // In a paragraph, the end of a line also ends a field.
    const lines = this.setting('RS') === '' && separator.length === 1 ? record.split('\n') : undefined;
    return lines ? lines.flatMap((line) => this.split(line, separator)) : this.split(record, separator);
  }

  private resize(length: number): void {
    if (length < 0 || length > MOST_FIELDS) throw new Error(`NF cannot be ${length}`);
    this.fields.length = Math.trunc(length);
    this.joiner = this.setting('OFS');
  }
}
