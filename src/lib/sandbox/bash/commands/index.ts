import { defineCommand } from 'just-bash/browser';
import { success } from '../library';
import { base64, checksum, curl, envsubst, expr, find, rg } from './adapters';
import { ARCHIVE_TOOLS } from './archives';
import { awk } from './awk';
import { bc } from './bc';
import type { Tool } from './common/options';
import { date } from './date';
import { diff } from './diff';
import { comm, cut, join, paste } from './fields';
import { grep } from './grep';
import { column, expand, fold, unexpand } from './layout';
import { cat, head, nl, rev, tac, tail, uniq } from './lines';
import { basename, dirname, realpath } from './paths';
import { sed } from './sed';
import { sort } from './sort';
import { cmp, seq, shuf, wc } from './text';
import { tr } from './tr';
import { xargs } from './xargs';
import { xxd } from './xxd';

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
  base64,
  basename,
  bc,
  cat,
  cmp,
  column,
  comm,
  curl,
  cut,
  date,
  diff,
  dirname,
  egrep: grep('-E'),
  envsubst,
  expand,
  expr,
  fgrep: grep('-F'),
  find,
  fold,
  gawk: awk,
  grep: grep(),
  head,
  join,
  md5sum: checksum,
  nl,
  paste,
  realpath,
  rev,
  rg,
  sed,
  seq,
  sha1sum: checksum,
  sha256sum: checksum,
  shuf,
  sort,
  tac,
  tail,
  tput,
  tr,
  unexpand,
  uniq,
  wc,
  xargs,
  xxd,
  nproc: () => success('1\n'),
};

/** The library answers `--help` for these. */
const ADAPTED = new Set<Tool>([base64, checksum, curl, expr, find, rg]);
const NOT_GNU = /^(column|curl|rev|rg|tput|unzip|xxd|zip)$/;

/** Scripts look for "GNU" in this to choose between GNU's options and BSD's. */
function describe(name: string): string {
  return `${name} (Easel), a subset of ${NOT_GNU.test(name) ? 'the usual' : 'GNU'} ${name}\n`;
}

const HELP = 'It takes the common options, and stops with a message on any other.\n';

/** Commands that the library lacks or gets wrong. */
export const COMMANDS = Object.entries(TOOLS).map(([name, tool]) =>
  defineCommand(name, async (args, ctx) => {
    if (args[0] === '--version') return success(describe(name));
    if (args[0] === '--help' && !ADAPTED.has(tool)) return success(describe(name) + HELP);
    return tool(args, ctx);
  }),
);
