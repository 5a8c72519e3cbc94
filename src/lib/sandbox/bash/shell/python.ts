import type { Bytes } from '$lib/base/bytes';
import { WORKSPACE } from '../../resolve-path';
import type { FileWatcher, Script } from '../../runtime';
import { peekWorkspace, readTree, writeTree } from '../io/file-system';
import { STREAM_BYTES } from '../io/streams';
import { failure, success, type ExecResult } from '../library';
import { toArray, toText } from '../text/bytes';
import type { Invocation } from './builtins';
import { exportedVariables } from './environment';
import { awaitBytes } from './input';
import { streamsOf } from './programs';

type Program = Omit<Script, 'files'>;

/** How much of a pipe is read before Python starts. */
const READ_AHEAD = 16 * 2 ** 20;
const MODULE_NAME = /^[\p{L}_][\p{L}\p{N}_]*(\.[\p{L}\p{N}_]+)*$/u;

async function findProgram({ shell, args }: Invocation): Promise<Program | ExecResult> {
  const start = args.findIndex((arg) => !/^-[uBEIsSq]+$/.test(arg));
  const [first = '-', ...rest] = start < 0 ? [] : args.slice(start);
  const { fs, state } = shell.ctx;
  if (first === '-V' || first === '--version') {
    return { path: '<string>', code: 'import sys; print("Python", sys.version.split()[0])' };
  }
  if (first === '-c' || first === '-m') {
    const [value, ...others] = rest;
    if (value === undefined) return failure(`Argument expected for the ${first} option`, 2);
    if (first === '-c') return { path: '<string>', code: value, args: others };
    if (!MODULE_NAME.test(value)) return failure(`python3: No module named ${value}`);
    return { path: '<string>', code: '', module: value, args: others };
  }
  if (first === '-') {
    await awaitBytes(shell, shell.input, STREAM_BYTES);
    return { path: '<stdin>', code: toText(shell.input.take()), args: rest };
  }
  if (first.startsWith('-')) return failure(`python3: the option ${first} is not supported`, 2);
  return fs.readFile(fs.resolvePath(state.cwd, first)).then(
    (code) => ({ path: first, code, args: rest }),
    () => failure(`python3: can't open file '${first}': [Errno 2] No such file or directory`, 2),
  );
}

/** `python3`: runs the Python runtime on the workspace, or on the current folder if that is outside it, with this command's streams. */
export async function python(invocation: Invocation): Promise<ExecResult> {
  const { shell, call } = invocation;
  const { host, ctx } = shell;
  if (!host.python) return failure(`bash: ${call[0]}: command not found`, 127);
  const { input } = shell;
  // Only one Python runs at a time, so one that feeds this pipe has to end first.
  if (input.kind === 'pipe') await awaitBytes(shell, input, READ_AHEAD);
  const program = await findProgram(invocation);
  if ('exitCode' in program) return program;

  if (host.prompt) host.terminal.noteShell?.({ ranPython: true });
  const given = input.isComplete() ? (toArray(input.buffer) as Bytes) : undefined;
  const { cwd } = ctx.state;
  const root = cwd.startsWith(`${WORKSPACE}/`) ? WORKSPACE : cwd;
  const folder = cwd.slice(root.length + 1);
  const before = await readTree(ctx.fs, root);
  const outer = host.terminal.files;
  outer?.flush();
  const watcher: FileWatcher | undefined = outer && {
    changed: (read) => outer.changed(() => peekWorkspace(ctx.fs, { folder: root, files: read() })),
    poll: () => outer.poll(),
    flush: () => outer.flush(),
  };
  const {
    exitCode,
    files,
    inputRead = 0,
  } = await host.python.run(
    { ...program, input: given, env: exportedVariables(ctx.state), files: new Map(before), folder },
    { ...streamsOf(shell, 'python3'), files: watcher },
  );
  input.take(inputRead);
  await writeTree(ctx.fs, root, files, before);
  outer?.changed(() => peekWorkspace(ctx.fs));
  return { ...success(), exitCode };
}

export function pytest(invocation: Invocation): Promise<ExecResult> {
  return python({ ...invocation, args: ['-m', 'pytest', ...invocation.args] });
}
