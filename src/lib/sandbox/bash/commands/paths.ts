import { success } from '../library';
import { joinLines, parseOptions, type Tool } from './common/options';

export const realpath: Tool = async (args, { fs, cwd }) => {
  const paths = parseOptions(args, 'm').operands.map((name) => fs.resolvePath(cwd, name));
  return success(joinLines(await Promise.all(paths.map((path) => fs.realpath(path).catch(() => path)))));
};

export const basename: Tool = (args) => {
  const { operands, has, get } = parseOptions(args, '+as:', { multiple: 'a', suffix: 's' });
  const takesMany = has('a') || has('s');
  if (operands.length === 0 || (operands.length > 2 && !takesMany))
    throw new Error('give a path, and at most a suffix');
  const suffix = takesMany ? get('s') : operands.splice(1)[0];
  const names = operands.map((path) => /([^/]+)\/*$/.exec(path)?.[1] ?? path.slice(0, 1));
  return success(
    joinLines(
      names.map((name) => (suffix && name.endsWith(suffix) && name.slice(0, -suffix.length)) || name),
    ),
  );
};

export const dirname: Tool = (args) => {
  const { operands } = parseOptions(args, '');
  if (operands.length === 0) throw new Error('missing operand');
  return success(
    joinLines(operands.map((path) => path.replace(/\/*[^/]*\/*$/, '') || (path[0] === '/' ? '/' : '.'))),
  );
};
