/** The library's commands take their input as one string. This feeds them from a shell's descriptor 0. */
import { megabytes } from '../../limits';
import { bytesOf } from '../io/output';
import { nextTurn, STREAM_BYTES, type Input } from '../io/streams';
import { failure, success, type ExecResult } from '../library';
import { lineFilter, type Filter } from './filters';
import type { Shell } from './shell';

type RunCommand = (args?: string[]) => Promise<ExecResult>;

/** Commands that start another command, which gets their descriptors. */
const LAUNCHERS = /^(\/.*\/)?(bash|sh|env|time|timeout)$/;
/** Commands that look at standard input even when they are given files. */
const EAGER = /^(base64|column|md5sum|nl|paste|rev|rg|sha1sum|sha256sum|split|tac)$/;
/** How much `head` reads at once. What it does not need of that is lost, unless the input is a file. */
const BLOCK = 8192;
/** A filter starts with a small piece, in case `head` follows it. */
const FIRST_PIECE = 512;

export function isLauncher(name: string, args: string[]): boolean {
  return LAUNCHERS.test(name) && args.length > 0;
}

/** The length of the next `count` records, waiting for them if need be. At the end of input, that of what is left. */
export async function awaitRecords(shell: Shell, input: Input, count: number, end = '\n'): Promise<number> {
  let length = 0;
  for (let found = 0, from = 0; found < count;) {
    const index = input.buffer.indexOf(end, from);
    if (index >= 0) [found, from, length] = [found + 1, index + 1, index + 1];
    else
      do {
        from = input.buffer.length;
        if (from > STREAM_BYTES || !(await shell.more(input))) return input.buffer.length;
      } while (!input.latest.includes(end));
  }
  return length;
}

export async function awaitBytes(shell: Shell, input: Input, count: number): Promise<void> {
  while (input.buffer.length < count && (await shell.more(input)));
}

/** Runs a command whose input comes from `stdin`, which is called only if the command reads it. */
async function feed(shell: Shell, stdin: () => string, run: () => Promise<ExecResult>): Promise<ExecResult> {
  const { ctx } = shell;
  const outer = ctx.readStdin;
  let bytes: string | undefined;
  ctx.readStdin = () => (bytes ??= stdin());
  return run().finally(() => (ctx.readStdin = outer));
}

/** The input of `head` or `sed 5q`, which stop reading once they have their share. Undefined for other commands. */
async function takeShare(shell: Shell, command: string): Promise<string | undefined> {
  const { input } = shell;
  const bytes = /^head (?:-c ?|--bytes[= ])(\d+)$/.exec(command)?.[1];
  if (bytes) return awaitBytes(shell, input, Number(bytes)).then(() => input.take(Number(bytes)));
  const match = /^head(?: (?:-n? ?|--lines[= ])(\d+))?$/.exec(command) ?? /^sed (\d+)q$/.exec(command);
  if (!match) return undefined;
  const length = await awaitRecords(shell, input, Number(match[1] ?? 10));
  return input.take(input.kind === 'pipe' ? Math.ceil(length / BLOCK) * BLOCK : length);
}

/** Runs a filter on each piece of the input as it arrives. */
async function stream(shell: Shell, name: string, filter: Filter, run: RunCommand): Promise<ExecResult> {
  const { input } = shell;
  let exitCode = 1;
  for (let size = FIRST_PIECE; ; size *= 2) {
    const first = size === FIRST_PIECE;
    if (filter.needsLines) await awaitRecords(shell, input, 1);
    else await awaitBytes(shell, input, 1);
    const piece = input.take(
      filter.needsLines
        ? input.buffer.lastIndexOf('\n', size) + 1 || input.buffer.indexOf('\n') + 1 || Infinity
        : Infinity,
    );
    if (!piece && !first) break;
    if (filter.needsLines && name !== 'tr' && piece.length > STREAM_BYTES)
      return failure(`${name}: a line is over ${megabytes(STREAM_BYTES)}`, 2);
    const result = await feed(
      shell,
      () => piece,
      () => run(filter.argsFor(first)),
    );
    const done = filter.isDone?.(result);
    const sent = await shell.send({ ...result, internalProducerCommand: name });
    if (result.stderr || sent.exitCode !== result.exitCode) return sent;
    exitCode = Math.min(exitCode, sent.exitCode);
    if (done || !piece) break;
    shell.descriptors.get(1)?.output?.wake?.();
    await nextTurn();
  }
  return { ...success(), exitCode };
}

/** What `grep -m` leaves of a file, given the lines that it has printed. */
function afterLines(whole: string, printed: string): string {
  const text = `\n${whole}\n`;
  const end = printed.split(/(?<=\n)/).reduce((at, line) => text.indexOf(`\n${line}`, at) + line.length, 0);
  return whole.slice(end);
}

async function namesFile({ ctx: { fs, state } }: Shell, args: string[]): Promise<boolean> {
  const found = await Promise.all(
    args.map((arg) => fs.stat(fs.resolvePath(state.cwd, arg)).catch(() => undefined)),
  );
  return !args.includes('-') && found.some((entry) => entry?.isFile);
}

export async function runWithInput(
  shell: Shell,
  name: string,
  args: string[],
  run: RunCommand,
): Promise<ExecResult> {
  const { input } = shell;
  if (name === 'wc' && input.kind === 'file' && args[0] !== '--stdin-is-file') {
    const told = ['--stdin-is-file', ...args];
    return runWithInput(shell, name, told, () => run(told));
  }
  if (name === 'cat' && ['-', '/dev/stdin'].includes(args.join()))
    return runWithInput(shell, name, [], () => run([]));
  if (isLauncher(name, args) || (EAGER.test(name) && (await namesFile(shell, args))))
    return feed(shell, () => '', run);
  const share =
    name === 'head' || name === 'sed' ? await takeShare(shell, [name, ...args].join(' ')) : undefined;
  if (share !== undefined) return feed(shell, () => share, run);
  const filter = lineFilter(name, args);
  if (input.isComplete()) {
    const whole = input.buffer;
    const result = await feed(shell, () => input.take(), run);
    if (input.kind === 'file' && result.stdout && filter?.isDone?.(result))
      input.buffer = afterLines(whole, bytesOf(result));
    return result;
  }
  if (filter) return stream(shell, name, filter, run);

  // The command is stopped where it asks for its input, and started again once that has ended.
  let asked = false;
  const ask = (): never => {
    asked = true;
    throw new Error('waiting for input');
  };
  const result = await feed(shell, ask, run);
  if (!asked) return result;
  await awaitBytes(shell, input, STREAM_BYTES);
  if (input.buffer.length < STREAM_BYTES) return feed(shell, () => input.take(), run);
  input.take();
  return failure(
    `${name}: waits for the end of its input, and that is over ${megabytes(STREAM_BYTES)}; put head before it`,
  );
}
