/** `read` and `mapfile`. These take the right share of the input, which the library then splits into variables. */
import type { Input } from '../io/streams';
import { failure, success, type ExecResult } from '../library';
import { toBytes, toText } from '../text/bytes';
import type { Invocation } from './builtins';
import { awaitRecords } from './input';
import type { Shell } from './shell';

const NO_TIMEOUT = 'bash: read: warning: -t is ignored, so this waits until you answer\n';
const TIMED_OUT = 142;
/** The bytes of one character, or of as much of it as has arrived. */
const CHARACTER = /[\xc2-\xdf][\x80-\xbf]?|[\xe0-\xef][\x80-\xbf]{0,2}|[\xf0-\xf4][\x80-\xbf]{0,3}|[^]/y;

/** The options, with '' for those that take no value, and the names after them. */
function parse(args: string[], takeValue: string): { options: Map<string, string>; names: string[] } {
  const options = new Map<string, string>();
  const pattern = new RegExp(`^-([^${takeValue}]*)(.?)(.*)$`, 's');
  let index = 0;
  for (; /^-[a-zA-Z]/.test(args[index] ?? ''); index++) {
    const [, flags = '', name, value] = pattern.exec(args[index] ?? '') ?? [];
    for (const flag of flags) options.set(flag, '');
    if (name) options.set(name, value || (args[++index] ?? ''));
  }
  return { options, names: args.slice(index) };
}

function pass(options: Map<string, string>, flags: string, valued: string): string[] {
  return [...options].flatMap(([name, value]) =>
    flags.includes(name) ? [`-${name}`] : valued.includes(name) ? [`-${name}`, value] : [],
  );
}

function delimiterOf(options: Map<string, string>): string {
  return toBytes(options.get('d') ?? '\n')[0] ?? '\0';
}

/** The length in bytes of the next record, and whether it is whole. Unless `raw`, a backslash joins the next character. */
async function measure(
  shell: Shell,
  input: Input,
  end: string | undefined,
  limit: number,
  raw: boolean,
): Promise<[number, boolean]> {
  if (end && limit === Infinity) {
    const length = await awaitRecords(shell, input, 1, end);
    const record = input.buffer.slice(0, length);
    if (raw || !record.includes('\\')) return [length, record.endsWith(end)];
  }
  let [length, count, escaped] = [0, 0, false];
  while (count < limit) {
    if (length >= input.buffer.length && !(await shell.more(input))) return [length, false];
    CHARACTER.lastIndex = length;
    const character = CHARACTER.exec(input.buffer)?.[0] ?? '';
    length += character.length;
    if (character === end && !escaped) break;
    const joinsLines: boolean = escaped && character === '\n';
    escaped = !raw && !escaped && character === '\\';
    if (!escaped && !joinsLines) count++;
  }
  return [length, true];
}

async function within<Value>(seconds: number, work: Promise<Value>): Promise<Value | undefined> {
  if (!Number.isFinite(seconds)) return work;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<undefined>(
    (resolve) => (timer = setTimeout(() => resolve(undefined), seconds * 1000)),
  );
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

export async function read({ shell, args, run }: Invocation): Promise<ExecResult> {
  const { options, names } = parse(args, 'adinNptu');
  const input = shell.descriptors.get(Number(options.get('u') ?? 0))?.input;
  if (!input)
    return failure(`bash: read: ${options.get('u') ?? 0}: invalid file descriptor: Bad file descriptor`);
  const count = options.get('N') ?? options.get('n');
  if (count !== undefined && !/^\d+$/.test(count)) return failure(`bash: read: ${count}: invalid number`);
  const seconds = Number(options.get('t') ?? Infinity);
  if (seconds === 0) return { ...success(), exitCode: input.buffer || input.isComplete() ? 0 : 1 };

  const typed = input.kind === 'console';
  if (typed) {
    const { terminal } = shell.host;
    if (options.has('t')) terminal.write('stderr', NO_TIMEOUT);
    await shell.prompt(options.get('p') ?? '');
    if (options.has('s') && !input.buffer && terminal.readSecret) {
      const line = await shell.untilKilled(terminal.readSecret(''));
      if (line !== null) input.buffer += toBytes(`${line}\n`);
    }
  }
  const end = options.has('N') ? undefined : delimiterOf(options);
  const measured = await within(
    typed ? Infinity : seconds,
    measure(shell, input, end, Number(count ?? Infinity), options.has('r')),
  );
  const [length, whole] = measured ?? [Infinity, false];
  const record = toText(input.take(length));
  // The console sends input only on Enter, so that line end must not be left as the answer to the next `read`.
  if (typed && count && input.buffer === '\n') input.take();

  const text = options.has('N') && !options.has('r') ? record.replace(/\\(?:\n|(.))/g, '$1') : record;
  const own = options.has('N') ? ['-N', String(text.length)] : pass(options, 'r', 'ad');
  const result = await run([...own, ...names], text);
  return result.stderr ? result : { ...result, exitCode: whole ? 0 : measured ? 1 : TIMED_OUT };
}

export async function mapfile({ shell, args, run }: Invocation): Promise<ExecResult> {
  const { options, names } = parse(args, 'dnOsuCc');
  if (options.has('C')) return failure('bash: mapfile: -C is not supported', 2);
  const input = shell.descriptors.get(Number(options.get('u') ?? 0))?.input;
  if (!input)
    return failure(`bash: mapfile: ${options.get('u') ?? 0}: invalid file descriptor: Bad file descriptor`);
  const count = (Number(options.get('n')) || Infinity) + Number(options.get('s') ?? 0);
  const text = toText(input.take(await awaitRecords(shell, input, count, delimiterOf(options))));
  return run([...pass(options, 't', 'dOs'), ...names], text);
}
