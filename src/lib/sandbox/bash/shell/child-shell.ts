import { STREAM_BYTES } from '../io/streams';
import { failure, type ExecResult } from '../library';
import { toText } from '../text/bytes';
import type { Invocation } from './builtins';
import { awaitBytes, runWithInput } from './input';

/** Options that choose start-up files, of which there are none. */
const IGNORED = /^--(login|norc|noprofile)$/;

/** `bash` and `sh`. The library knows only `-c`, so other options become a `set` on the script's first line. */
export async function childShell({ shell, args, call: [name], run }: Invocation): Promise<ExecResult> {
  const rest = args.filter((arg, index) => !args.slice(0, index + 1).every((each) => IGNORED.test(each)));
  const settings: string[] = [];
  let letters = '';
  while (/^[-+][a-zA-Z]+$/.test(rest[0] ?? '')) {
    const option = rest.shift() as string;
    letters += option;
    settings.push(option.replace(/[cls]/g, ''), ...(option.endsWith('o') ? rest.splice(0, 1) : []));
  }
  if (/^--?$/.test(rest[0] ?? '')) rest.shift();
  if (rest[0]?.startsWith('--') && !letters) return run(rest);
  const options = settings.filter((setting) => setting.length > 1).join(' ');
  const start = (code: string, operands: string[]): Promise<ExecResult> =>
    runWithInput(shell, name, ['-c'], () =>
      run(['-c', options ? `set ${options} || exit 2; ${code}` : code, ...operands]),
    );

  const [first, ...others] = rest;
  if (letters.includes('c'))
    return first === undefined
      ? failure(`${name}: -c: option requires an argument`, 2)
      : start(first, others);
  if (first === undefined || letters.includes('s')) {
    shell.launching = true;
    await awaitBytes(shell, shell.input, STREAM_BYTES);
    return start(toText(shell.input.take()), [name, ...rest]);
  }
  const { fs, state } = shell.ctx;
  const code = await fs.readFile(fs.resolvePath(state.cwd, first)).catch(() => undefined);
  shell.launchedFile = first;
  return code === undefined
    ? failure(`${name}: ${first}: No such file or directory`, 127)
    : start(code, rest);
}
