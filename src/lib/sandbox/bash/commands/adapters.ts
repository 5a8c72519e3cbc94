/** Library commands that are right once their arguments or input are put in a form that they know. */
import { isAbsentBinary } from '../io/stored-files';
import { decode, success } from '../library';
import { original, parseOptions, readBytes, type Context, type Tool } from './common/options';
import { Pattern } from './common/regex';

/** A request that fails says why, even with `-s`. */
export const curl: Tool = (args, ctx) => original(['-S', ...args], ctx);

/** The library's `base64 -d` skips what is not Base64. */
export const base64: Tool = async (args, ctx) => {
  const { operands, has } = parseOptions(args, 'dw:', { decode: 'd', wrap: 'w' });
  if (has('d') && /[^A-Za-z\d+/=\n]/.test(await readBytes(ctx, operands[0] ?? '-')))
    throw new Error('invalid input');
  return original(args, ctx);
};

/** The library's `expr` reads a basic pattern as an extended one. */
export const expr: Tool = (args, ctx) => {
  const [text, source] = args[0] === 'match' ? args.slice(1) : args[1] === ':' ? [args[0], args[2]] : [];
  if (args.length !== 3 || text === undefined || source === undefined) {
    if (args.includes(':')) throw new Error('a match inside a longer expression is not supported');
    return original(args, ctx);
  }
  const match = new Pattern(source, 'basic').find(text);
  const [all = '', group = ''] = match?.start === 0 ? match.groups : [];
  const value = source.includes('\\(') ? group : String([...all].length);
  return { ...success(`${value}\n`), exitCode: Number(/^0*$/.test(value)) };
};

/** The library's `rg` reads a file to learn that it is binary. These globs spare it the download of absent ones. */
function withoutAbsentBinaries({ fs }: Context): string[] {
  const [absent, others] = [new Set<string>(), new Set<string>()];
  for (const path of fs.getAllPaths()) {
    const extension = /\.\w+$/.exec(path)?.[0];
    if (extension) (isAbsentBinary(fs, path) ? absent : others).add(extension);
  }
  return [...absent].flatMap((extension) => (others.has(extension) ? [] : ['-g', `!*${extension}`]));
}

/** The library's `rg` takes `\<` and `\>` for angle brackets, not for the edges of a word. */
export const rg: Tool = (given, ctx) => {
  const wantsBinaries = given.some((arg) => /^(-[a-zA-Z]*[az]|--(files|text|search-zip)$)/.test(arg));
  const args = wantsBinaries ? given : [...withoutAbsentBinaries(ctx), ...given];
  if (args.some((arg) => /^(-[a-zA-Z]*F|--fixed-strings)/.test(arg))) return original(args, ctx);
  return original(
    args.map((arg) => arg.replace(/\\./g, (escape) => (/[<>]/.test(escape) ? '\\b' : escape))),
    ctx,
  );
};

/** The library's `md5sum` and its kin print their errors among their output. */
export const checksum: Tool = async (args, ctx) => {
  const result = await original(args, ctx);
  const errors = /^(md5|sha\d+)sum: .*\n/gm;
  const stderr = result.stderr + (result.stdout.match(errors) ?? []).join('');
  return { ...result, stdout: result.stdout.replace(errors, ''), stderr };
};

const SIZE_UNITS: Record<string, number> = { '': 512, b: 512, c: 1, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 };
const FOLDER_SIZE = 4096;

/** `-size` rounds a size up to its unit, and a folder is not of size 0. This says so in bytes. */
export const find: Tool = (args, ctx) => {
  // The library prints a directive that it does not know as it stands.
  const unknown = args
    .flatMap((arg, at) => (args[at - 1] === '-printf' && arg.match(/%[-\d.]*[^]/g)) || [])
    .find((directive) => !/[%fhpPsdmMtT]$/.test(directive));
  if (unknown) throw new Error(`${unknown} is not supported in -printf`);
  const known = [...args];
  for (let at = args.length - 2; at >= 0; at--) {
    const [, sign, digits, letter = ''] = /^([-+]?)(\d+)([bckMG]?)$/.exec(args[at + 1] ?? '') ?? [];
    if (args[at] !== '-size' || !digits) continue;
    const unit = SIZE_UNITS[letter] ?? 1;
    const size = Number(digits) * unit;
    const least = sign === '-' ? 0 : sign === '+' ? size + 1 : size - unit + 1;
    const most = sign === '+' ? Infinity : sign === '-' ? size - unit : size;
    const folders = least <= FOLDER_SIZE && FOLDER_SIZE <= most ? '-type d -o' : '! -type d';
    const limits = `${least > 0 ? `-size +${least - 1}c ` : ''}${most < Infinity ? `-size -${Math.max(most + 1, 0)}c ` : ''}`;
    known.splice(at, 2, ...`( ${folders} ${limits})`.split(' '));
  }
  return original(known, ctx);
};

export const envsubst: Tool = (args, ctx) => {
  if (args.length > 0) throw new Error('arguments are not supported');
  const value = (_: string, bare?: string, braced = ''): string => ctx.exportedEnv?.[bare ?? braced] ?? '';
  return success(decode(ctx.stdin).replace(/\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})/g, value));
};
