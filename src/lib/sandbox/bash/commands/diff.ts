import { toBytes } from '../text/bytes';
import { parseOptions, type Options } from './common/options';
import { matchesGlob } from './common/regex';
import { count, isStdin, textTool, upperAscii, wholeLines, type ToolRun } from './common/text-tool';
import { formatTime, zoneOf } from './common/time';
import { changesBetween, type Change } from './myers-diff';

const LONG = {
  brief: 'q',
  'report-identical-files': 's',
  unified: '=',
  context: '+',
  normal: '.',
  exclude: 'x',
  recursive: 'r',
  'new-file': 'N',
  text: 'a',
  label: 'L',
  'ignore-case': 'i',
  'ignore-all-space': 'w',
  'ignore-space-change': 'b',
  'ignore-trailing-space': 'Z',
  'strip-trailing-cr': '!',
};

const marked = (mark: string, lines: string[]): string =>
  lines
    .map((line) => mark + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`))
    .join('');

const lineRange = (from: number, to: number): string => (to > from + 1 ? `${from + 1},${to}` : `${to}`);

function normal(changes: Change[], left: string[], right: string[]): string {
  const show = ({ a, aEnd, b, bEnd }: Change): string => {
    const letter = a === aEnd ? 'a' : b === bEnd ? 'd' : 'c';
    const parts = [marked('< ', left.slice(a, aEnd)), marked('> ', right.slice(b, bEnd))];
    return `${lineRange(a, aEnd)}${letter}${lineRange(b, bEnd)}\n${parts.join(letter === 'c' ? '---\n' : '')}`;
  };
  return changes.map(show).join('');
}

function unified(changes: Change[], left: string[], right: string[], context: number): string {
  const range = (from: number, to: number): string =>
    to === from + 1 ? `${to}` : `${to > from ? from + 1 : from},${to - from}`;
  let [text, body, first] = ['', '', changes[0] as Change];
  for (const [index, { a, aEnd, b, bEnd }] of changes.entries()) {
    const next = changes[index + 1];
    body += marked('-', left.slice(a, aEnd)) + marked('+', right.slice(b, bEnd));
    if (next && next.a - aEnd <= 2 * context) body += marked(' ', left.slice(aEnd, next.a));
    else {
      const [before, after] = [
        left.slice(Math.max(first.a - context, 0), first.a),
        left.slice(aEnd, aEnd + context),
      ];
      text += `@@ -${range(first.a - before.length, aEnd + after.length)} +${range(first.b - before.length, bEnd + after.length)} @@\n`;
      text += marked(' ', before) + body + marked(' ', after);
      [body, first] = ['', next ?? first];
    }
  }
  return text;
}

/** The format of `-c`. */
function copied(changes: Change[], left: string[], right: string[], context: number): string {
  const hunks: Change[][] = [];
  for (const [index, change] of changes.entries()) {
    if (change.a - (changes[index - 1]?.aEnd ?? -Infinity) > 2 * context) hunks.push([]);
    hunks.at(-1)?.push(change);
  }
  const side = (hunk: Change[], lines: string[], start: 'a' | 'b', mark: string): string[] => {
    const end = `${start}End` as const;
    const from = Math.max((hunk[0] as Change)[start] - context, 0);
    const to = Math.min((hunk.at(-1) as Change)[end] + context, lines.length);
    let [body, position] = ['', from];
    for (const change of hunk) {
      const isReplaced = change.a < change.aEnd && change.b < change.bEnd;
      body += marked('  ', lines.slice(position, change[start]));
      body += marked(isReplaced ? '! ' : mark, lines.slice(change[start], (position = change[end])));
    }
    const hasChanged = hunk.some((change) => change[start] < change[end]);
    return [lineRange(from, to), hasChanged ? body + marked('  ', lines.slice(position, to)) : ''];
  };
  const show = (hunk: Change[]): string => {
    const [[oldRange, oldLines], [newRange, newLines]] = [
      side(hunk, left, 'a', '- '),
      side(hunk, right, 'b', '+ '),
    ];
    return `***************\n*** ${oldRange} ****\n${oldLines}--- ${newRange} ----\n${newLines}`;
  };
  return hunks.map(show).join('');
}

function keyOf(line: string, { has }: Options): string {
  const key = has('i') ? upperAscii(line) : line;
  if (has('w')) return key.replace(/[ \t-\r]/g, '');
  if (has('b')) return key.replace(/[ \t-\r]+/g, ' ').replace(/ $/, '');
  return has('Z') ? key.replace(/[ \t-\r]+$/, '') : key;
}

/** `command` goes before the differences of two files that were found in folders. */
async function compare(
  run: ToolRun,
  options: Options & { command: string },
  names: string[],
  isInFolder = false,
): Promise<void> {
  const { fs, cwd } = run.ctx;
  const { has, get } = options;
  const paths = names.map((name) => fs.resolvePath(cwd, name));
  const entries = await Promise.all(paths.map((path) => fs.stat(path).catch(() => undefined)));
  const folders = entries.map((entry) => entry?.isDirectory);
  const report = (text: string, differs = true): void => {
    run.print(text);
    if (differs) run.exitCode ||= 1;
  };
  if (folders.includes(true)) {
    if (folders.includes(false) || (folders.includes(undefined) && !has('N')))
      throw new Error(`comparing a folder with anything else is not supported: ${names.join(' and ')}`);
    if (isInFolder && !has('r')) return report(`Common subdirectories: ${names.join(' and ')}\n`, false);
    const listings = await Promise.all(paths.map((path) => fs.readdir(path).catch((): string[] => [])));
    for (const child of [...new Set(listings.flat())].sort()) {
      if (options.list.some(([letter, glob]) => letter === 'x' && matchesGlob(glob, child))) continue;
      const holders = names.filter((_, side) => listings[side]?.includes(child));
      const pair = names.map((name) => name.replace(/\/*$/, '/') + child);
      if (holders.length < 2 && !has('N')) report(`Only in ${holders[0]}: ${child}\n`);
      else await compare(run, options, pair, true);
    }
    return;
  }
  const files: string[] = [];
  for (const [side, name] of names.entries()) {
    const bytes = has('N') && !entries[side] && !isStdin(name) ? '' : await run.read(name);
    files.push(has('!') ? bytes.replaceAll('\r\n', '\n') : bytes);
  }
  const [left = [], right = []] = files.map(wholeLines);
  const [leftKeys = [], rightKeys = []] = [left, right].map((lines) =>
    lines.map((line) => keyOf(line, options)),
  );
  const labels = options.list.filter(([letter]) => letter === 'L').map(([, label]) => label);
  const both = names.map((name, side) => labels[side] ?? name).join(' and ');
  if (leftKeys.length === rightKeys.length && leftKeys.every((key, at) => key === rightKeys[at]))
    return report(has('s') ? `Files ${both} are identical\n` : '', false);
  if (has('q')) return report(`Files ${both} differ\n`);
  if (!has('a') && files.some((bytes) => bytes.includes('\0')))
    return report(`Binary files ${both} differ\n`);
  report(isInFolder ? `${options.command} ${names.join(' ')}\n` : '');
  const isUnified = [...'uU='].some(has);
  const hasContext = isUnified || [...'cC+'].some(has);
  const context = hasContext ? count([...'U=C+'].map(get).find(Boolean), 3) : 0;
  const changes = changesBetween(leftKeys, rightKeys, context);
  if (!hasContext) return run.write(normal(changes, left, right));
  const [from, to] = names.map((name, side) => {
    const time = entries[side]?.mtime.getTime() ?? (isStdin(name) ? Date.now() : 0);
    return labels[side] ?? `${name}\t${formatTime('%F %T.%N %z', time, zoneOf(run.ctx))}`;
  });
  run.write(toBytes(isUnified ? `--- ${from}\n+++ ${to}\n` : `*** ${from}\n--- ${to}\n`));
  run.write((isUnified ? unified : copied)(changes, left, right, context));
}

export const diff = textTool(
  'diff',
  async (args, run) => {
    const options = parseOptions(args, 'qsucrNaiwbZU:C:L:x:', LONG);
    if (options.operands.length !== 2) throw new Error('give two files or folders');
    const quoted = (arg: string): string => (/[=*?[ ]/.test(arg) ? `'${arg}'` : arg);
    const command = ['diff', ...args.filter((arg) => !options.operands.includes(arg)).map(quoted)].join(' ');
    await compare(run, { ...options, command }, options.operands);
  },
  2,
);
