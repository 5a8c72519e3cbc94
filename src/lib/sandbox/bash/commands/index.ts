import { defineCommand } from 'just-bash/browser';
import { success } from '../library';
import { awk, curl, envsubst, grep, head, paste, sed, seq, tr } from './adapters';
import { ARCHIVE_TOOLS } from './archives';
import { bc } from './bc';
import { date } from './date';
import { joinLines, parseOptions, type Tool } from './options';
import { sort } from './sort';
import { cmp, cut, shuf, wc } from './text';
import { xargs } from './xargs';
import { xxd } from './xxd';

const realpath: Tool = async (args, { fs, cwd }) => {
  const paths = parseOptions(args, 'm').operands.map((name) => fs.resolvePath(cwd, name));
  return success(joinLines(await Promise.all(paths.map((path) => fs.realpath(path).catch(() => path)))));
};

const tput: Tool = ([name = '', colour]) => {
  const codes: Record<string, string> = {
    bold: '1',
    smul: '4',
    sgr0: '0',
    setaf: `38;5;${colour}`,
    setab: `48;5;${colour}`,
  };
  if (name === 'cols') return success('80\n');
  if (!Object.hasOwn(codes, name)) throw new Error(`${name} is not supported`);
  return success(`\x1b[${codes[name]}m`);
};

const TOOLS: Record<string, Tool> = {
  ...ARCHIVE_TOOLS,
  awk,
  bc,
  cmp,
  cut,
  date,
  envsubst,
  grep,
  head,
  paste,
  realpath,
  sed,
  seq,
  shuf,
  sort,
  tput,
  tr,
  wc,
  xargs,
  xxd,
  curl,
  nproc: () => success('1\n'),
};

/** Commands that the library lacks or gets wrong. */
export const COMMANDS = Object.entries(TOOLS).map(([name, tool]) =>
  defineCommand(name, async (args, ctx) => tool(args, ctx)),
);
