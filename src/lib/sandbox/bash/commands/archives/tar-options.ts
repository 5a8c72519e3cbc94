import { parseOptions, type Context, type Options } from '../common/options';
import { wildcard } from './members';

/* Long options with no letter of their own. */
const EXCLUDE = '#';
const STRIP = '%';
const WILDCARDS = '@';

/** `-o` and `-p` ask for what happens anyway: files have no owner, and keep their permissions. */
const LETTERS = `+ctxf:C:T:zavOkhop${EXCLUDE}:${STRIP}:${WILDCARDS}`;
const LONG = {
  create: 'c',
  list: 't',
  extract: 'x',
  get: 'x',
  file: 'f',
  directory: 'C',
  'files-from': 'T',
  gzip: 'z',
  gunzip: 'z',
  'auto-compress': 'a',
  verbose: 'v',
  'to-stdout': 'O',
  'keep-old-files': 'k',
  dereference: 'h',
  'no-same-owner': 'o',
  'preserve-permissions': 'p',
  exclude: EXCLUDE,
  'strip-components': STRIP,
  wildcards: WILDCARDS,
};

export interface TarOptions {
  mode: string;
  has(letter: string): boolean;
  /** `-` for standard input or output. */
  archive: string;
  /** Where the last `-C` leads. */
  folder: string;
  /** Each with the folder that the `-C` before it leads to. */
  operands: { name: string; folder: string }[];
  excludes(name: string): boolean;
  wildcards: boolean;
  strip: number;
}

/** `tar czf a.tgz` means `tar -c -z -f a.tgz`. */
function withDashes([first = '', ...rest]: string[]): string[] {
  if (first.startsWith('-')) return [first, ...rest];
  const options = [...first].flatMap((letter) => [
    `-${letter}`,
    ...rest.splice(0, LETTERS.includes(`${letter}:`) ? 1 : 0),
  ]);
  return [...options, ...rest];
}

/** Options and operands in their order, which matters for `-C`. An operand's letter is empty. */
function parseInOrder(args: string[]): Options['list'] {
  const all: Options['list'] = [];
  for (let rest = args; rest.length > 0;) {
    const { list, operands } = parseOptions(rest, LETTERS, LONG);
    const names = operands.splice(0, rest.at(-operands.length - 1) === '--' ? Infinity : 1);
    all.push(...list, ...names.map((name): [string, string] => ['', name]));
    rest = operands;
  }
  return all;
}

export async function readTarOptions(
  args: string[],
  ctx: Context,
  readNames: (file: string) => Promise<string[]>,
): Promise<TarOptions> {
  const list = parseInOrder(withDashes(args));
  const values = new Map(list);
  const [mode, ...otherModes] = [...'ctx'].filter((letter) => values.has(letter));
  if (!mode || otherModes.length > 0) throw new Error('give one of -c, -t and -x');
  const strip = values.get(STRIP) ?? '0';
  if (!/^\d+$/.test(strip)) throw new Error(`${strip}: invalid number of components`);
  if (mode === 'c' && values.has(STRIP)) throw new Error('--strip-components is only for extracting');

  const letters = list.map(([letter]) => letter);
  const lastName = Math.max(letters.lastIndexOf(''), letters.lastIndexOf('T'));
  if (mode === 'c' && lastName >= 0 && letters.includes('C', lastName))
    throw new Error('-C must come before the names that it is for');

  let folder = ctx.cwd;
  const operands: TarOptions['operands'] = [];
  const patterns: RegExp[] = [];
  for (const [letter, value] of list) {
    if (letter === 'C') {
      folder = ctx.fs.resolvePath(folder, value);
      const stat = await ctx.fs.stat(folder).catch(() => undefined);
      if (!stat?.isDirectory) throw new Error(`${value}: Cannot open: No such directory`);
      folder = await ctx.fs.realpath(folder);
    }
    if (letter === EXCLUDE) patterns.push(new RegExp(`(^|/)${wildcard(value)}(/|$)`, 's'));
    const names = letter === '' ? [value] : letter === 'T' ? await readNames(value) : [];
    for (const name of names) operands.push({ name, folder });
  }
  return {
    mode,
    has: (letter) => values.has(letter),
    archive: values.get('f') ?? '-',
    folder,
    operands,
    excludes: (name) => patterns.some((pattern) => pattern.test(name.replace(/\/$/, ''))),
    wildcards: values.has(WILDCARDS),
    strip: Number(strip),
  };
}
