import { GitError } from './output';

/**
 * A subcommand's options, each under its name with its spellings. A spelling that ends in `=` needs a value, and one
 * that ends in `?` may have one attached.
 */
export type OptionTable<Name extends string> = Record<Name, string>;

export interface Arguments<Name extends string> {
  /** An option without a value has an empty one. */
  options: Partial<Record<Name, string>>;
  /** What comes before `--`, which may be revisions or paths. */
  operands: string[];
  /** What comes after `--`. */
  paths?: string[];
}

export function parseArguments<Name extends string>(
  args: string[],
  table: OptionTable<Name>,
): Arguments<Name> {
  const known = new Map(
    Object.entries<string>(table).flatMap(([name, spellings]) =>
      spellings.split(' ').map((spelling) => {
        const flag = spelling.replace(/[=?]$/, '');
        return [flag, { name: name as Name, value: spelling.slice(flag.length) }] as const;
      }),
    ),
  );
  const parsed: Arguments<Name> = { options: {}, operands: [] };
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '--') return { ...parsed, paths: rest };
    const [, flag, attached] = /^(--[^=]+)(?:=(.*))?$/s.exec(arg) ?? /^(-.)(.+)?$/s.exec(arg) ?? [];
    if (flag === undefined) {
      parsed.operands.push(arg);
      continue;
    }
    const option = known.get(flag);
    const isLong = flag.startsWith('--');
    if (!option || (isLong && attached !== undefined && !option.value))
      throw new GitError(
        `error: Easel’s git has no option '${arg}'. It has ${[...known.keys()].join(' ')}`,
        129,
      );
    // Short options can be joined, as in `-sb`.
    if (!option.value && attached) rest.unshift(`-${attached}`);
    const value = option.value ? (attached ?? (option.value === '=' ? rest.shift() : '')) : '';
    if (value === undefined) throw new GitError(`error: option '${flag}' requires a value`, 129);
    parsed.options[option.name] = value;
  }
  return parsed;
}

export function countIn(value: string): number {
  if (!/^\d+$/.test(value)) throw new GitError(`fatal: '${value}': not an integer`);
  return Number(value);
}
