/** Library commands that are right once their arguments or input are put in a form that they know. */
import { decode, success } from '../library';
import { original, parseOptions, readBytes, type Tool } from './options';
import { Pattern } from './regex';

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

/** The library's `rg` takes `\<` and `\>` for angle brackets, not for the edges of a word. */
export const rg: Tool = (args, ctx) => {
  if (args.some((arg) => /^(-[a-zA-Z]*F|--fixed-strings)/.test(arg))) return original(args, ctx);
  return original(
    args.map((arg) => arg.replace(/\\./g, (escape) => (/[<>]/.test(escape) ? '\\b' : escape))),
    ctx,
  );
};

export const envsubst: Tool = (args, ctx) => {
  if (args.length > 0) throw new Error('arguments are not supported');
  const value = (_: string, bare?: string, braced = ''): string => ctx.exportedEnv?.[bare ?? braced] ?? '';
  return success(decode(ctx.stdin).replace(/\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})/g, value));
};
