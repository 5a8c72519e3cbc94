import { format, formatWithOptions, inspect, stripVTControlCharacters } from 'node-inspect-extracted';
import { checkOptions, codedError, failByName } from '../system/errors';
import { timerFunctions } from '../system/event-loop';
import { isDeepEqual } from './assert/deep-equal';
import { process } from './process';
import { timerPromises } from './small-modules';

type AnyFunction = (this: unknown, ...args: unknown[]) => unknown;

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');
Object.assign(timerFunctions.setTimeout, { [CUSTOM]: timerPromises.setTimeout });
Object.assign(timerFunctions.setImmediate, { [CUSTOM]: timerPromises.setImmediate });

function promisify(original: AnyFunction & { [CUSTOM]?: AnyFunction }): AnyFunction {
  return (
    original[CUSTOM] ??
    function (...args) {
      return new Promise((resolve, reject) =>
        original.call(this, ...args, (error: unknown, value: unknown) =>
          error ? reject(error) : resolve(value),
        ),
      );
    }
  );
}

interface ArgsConfig {
  args?: string[];
  options?: Record<
    string,
    { type: 'string' | 'boolean'; short?: string; multiple?: boolean; default?: unknown }
  >;
  strict?: boolean;
  allowPositionals?: boolean;
}

function parseArgs(config?: ArgsConfig): { values: object; positionals: string[] } {
  const known = checkOptions('parseArgs', config, ['args', 'options', 'strict', 'allowPositionals']);
  const { options = {}, strict = true, allowPositionals = !strict } = known;
  const rest = [...(known.args ?? process.argv.slice(2))];
  const values: Record<string, unknown> = Object.create(null);
  const positionals: string[] = [];
  const refuse = (code: string, message: string): never => {
    throw codedError(`ERR_PARSE_ARGS_${code}`, message, TypeError);
  };

  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const [, flag, attached] = /^(--[^=]+)(?:=([^]*))?$/.exec(arg) ?? /^(-[^-])([^]+)?$/.exec(arg) ?? [];
    if (!flag) {
      positionals.push(...(arg === '--' ? rest.splice(0) : [arg]));
      continue;
    }
    const isShort = !flag.startsWith('--');
    const name =
      Object.keys(options).find((each) => `-${options[each]?.short}` === flag) ?? flag.replace(/^--?/, '');
    const option = Object.hasOwn(options, name) ? options[name] : undefined;
    if (!option && strict) refuse('UNKNOWN_OPTION', `Unknown option '${flag}'`);
    let value: string | true | undefined = option?.type === 'string' ? (attached ?? rest.shift()) : true;
    if (value === undefined) refuse('INVALID_OPTION_VALUE', `Option '${flag} <value>' argument missing`);
    if (value === true && attached !== undefined) {
      if (isShort) rest.unshift(`-${attached}`);
      else if (strict) refuse('INVALID_OPTION_VALUE', `Option '${flag}' does not take an argument`);
      else value = attached;
    }
    values[name] = option?.multiple ? [...((values[name] as unknown[]) ?? []), value] : value;
  }
  if (positionals.length > 0 && !allowPositionals)
    refuse(
      'UNEXPECTED_POSITIONAL',
      `Unexpected argument '${positionals[0]}'. This command does not take positional arguments`,
    );
  for (const [name, option] of Object.entries(options))
    if (option.default !== undefined) values[name] ??= option.default;
  return { values, positionals };
}

export const util = {
  format,
  formatWithOptions,
  inspect,
  stripVTControlCharacters,
  parseArgs,
  promisify: Object.assign(promisify, { custom: CUSTOM }),
  isDeepStrictEqual: (a: unknown, b: unknown) => isDeepEqual(a, b, true),
  inherits: (child: AnyFunction, parent: AnyFunction) =>
    void Object.setPrototypeOf(child.prototype, parent.prototype),
  types: failByName('util.types', {
    isDate: (value: unknown) => value instanceof Date,
    isMap: (value: unknown) => value instanceof Map,
    isSet: (value: unknown) => value instanceof Set,
    isPromise: (value: unknown) => value instanceof Promise,
    isRegExp: (value: unknown) => value instanceof RegExp,
  }),
  TextEncoder,
  TextDecoder,
};
