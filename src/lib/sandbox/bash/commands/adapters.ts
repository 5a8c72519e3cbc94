/** Library commands that are right once their arguments or input are put in a form that they know. */
import { decode, success } from '../library';
import { formatNumber } from '../numbers';
import { joinLines, original, parseOptions, readLines, type Tool } from './options';

export const awk: Tool = async (args, ctx) => {
  const { list, operands } = parseOptions(args, '+F:v:f:');
  const sources = list.filter(([letter]) => letter === 'f').map(([, path]) => path);
  const program = sources.length > 0 ? [joinLines(await readLines(ctx, sources))] : [];
  const options = list
    .filter(([letter]) => letter !== 'f')
    .flatMap(([letter, value]) => [`-${letter}`, value]);
  return original([...options, ...program, ...operands], ctx);
};

/** Adds `-s`, `-H` and the options that only matter on a terminal. */
export const grep: Tool = async (args, ctx) => {
  let flags = '';
  const known = args.flatMap((arg, index) => {
    if (args[index - 1] === '-e' || args.slice(0, index).includes('--')) return arg;
    if (/^--(colou?r(=never|=auto)?|line-buffered)$/.test(arg)) return [];
    if (!/^-[a-dg-zA-Z]+$/.test(arg)) return arg;
    flags += arg;
    const rest = arg.replace(/[sHIa]/g, '');
    return rest === '-' ? [] : rest;
  });
  // A second file makes it name the files. With -c, -L or no file at all, that would change the answer.
  const named = flags.includes('H') && !/[rR]/.test(flags);
  if (named && (/[cL]/.test(flags) || known.filter((arg) => arg[0] !== '-').length < 2)) {
    throw new Error('-H is supported only with a file, and without -c or -L');
  }
  const result = await original(named ? [...known, '/dev/null'] : known, ctx);
  return flags.includes('s') ? { ...result, stderr: '' } : result;
};

/** A request that fails says why, even with `-s`. */
export const curl: Tool = (args, ctx) => original(['-S', ...args], ctx);

/** Adds `-n -N`, all but the last lines. */
export const head: Tool = async (args, ctx) => {
  const [, count, file] = /^-n ?-(\d+)(?: (.+))?$/.exec(args.join(' ')) ?? [];
  if (!count) return original(args, ctx);
  return success(joinLines((await readLines(ctx, file ? [file] : [])).slice(0, -Number(count) || undefined)));
};

export const paste: Tool = (args, ctx) => {
  const { operands } = parseOptions(args, 'sd:', { serial: 's', delimiters: 'd' });
  return original(operands.length > 0 ? args : [...args, '-'], ctx);
};

/** Adds the backup of `-i.bak`, which the library skips without a word. */
export const sed: Tool = async (args, ctx) => {
  const suffix = args.map((arg) => /^(?:-i|--in-place=)(.+)/.exec(arg)?.[1]).find(Boolean);
  if (!suffix) return original(args, ctx);
  const plain = args.map((arg) => arg.replace(/^(-i|--in-place=).+/, '-i'));
  const { operands, has } = parseOptions(plain, 'inrEe:f:');
  for (const name of operands.slice(has('e') || has('f') ? 0 : 1)) {
    const path = ctx.fs.resolvePath(ctx.cwd, name);
    await ctx.fs.cp(path, path + suffix);
  }
  return original(plain, ctx);
};

/** Adds `-f FORMAT`. */
export const seq: Tool = async (args, ctx) => {
  const [option, format = '', ...numbers] = args;
  if (option !== '-f') return original(args, ctx);
  const result = await original(numbers, ctx);
  const show = (value: string): string =>
    format.replace(/%[^a-z]*[efg]/, (spec) => formatNumber(spec, value) ?? value);
  return { ...result, stdout: result.stdout.replace(/-?[\d.]+/g, show) };
};

/** Adds octal escapes. */
export const tr: Tool = (args, ctx) => {
  const character = (all: string, octal?: string): string =>
    octal ? String.fromCharCode(parseInt(octal, 8)) : all;
  return original(
    args.map((arg) => arg.replace(/\\\\|\\([0-7]{1,3})/g, character)),
    ctx,
  );
};

export const envsubst: Tool = (args, ctx) => {
  if (args.length > 0) throw new Error('arguments are not supported');
  const value = (_: string, bare?: string, braced = ''): string => ctx.exportedEnv?.[bare ?? braced] ?? '';
  return success(decode(ctx.stdin).replace(/\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})/g, value));
};
