import type { IFileSystem } from 'just-bash/browser';
import type { FileWatcher, Script, Terminal } from '../runtime';
import type { Invocation } from './builtins';
import { exportedVariables } from './environment';
import { peekWorkspace, readTree, writeTree } from './files';
import { lineReader } from './input';
import { failure, success, type ExecResult } from './library';

type Program = Omit<Script, 'files'>;

function runModule(name: string): string {
  return `import runpy; runpy.run_module(${JSON.stringify(name)}, run_name="__main__", alter_sys=True)`;
}

async function findProgram(
  { shell, args }: Invocation,
  stdin: Terminal['readLine'],
): Promise<Program | ExecResult> {
  const start = args.findIndex((arg) => !/^-[uBEIsSq]+$/.test(arg));
  const [first = '-', ...rest] = start < 0 ? [] : args.slice(start);
  const { fs, state } = shell.ctx;
  if (first === '-V' || first === '--version') {
    return { path: '<string>', code: 'import sys; print("Python", sys.version.split()[0])' };
  }
  if (first === '-c' || first === '-m') {
    const [value, ...others] = rest;
    if (value === undefined) return failure(`Argument expected for the ${first} option`, 2);
    return { path: '<string>', code: first === '-c' ? value : runModule(value), args: others };
  }
  if (first === '-') {
    let code = '';
    for (let line = await stdin(); line !== null; line = await stdin()) code += `${line}\n`;
    return { path: '<stdin>', code, args: rest };
  }
  if (first.startsWith('-')) return failure(`python3: the option ${first} is not supported`, 2);
  return fs.readFile(fs.resolvePath(state.cwd, first)).then(
    (code) => ({ path: first, code, args: rest }),
    () => failure(`python3: can't open file '${first}': [Errno 2] No such file or directory`, 2),
  );
}

/** `python3`: runs the Python runtime on the current folder, with this command's streams. */
export async function python(invocation: Invocation): Promise<ExecResult> {
  const { shell, call } = invocation;
  const { host, ctx } = shell;
  if (!host.python) return failure(`bash: ${call[0]}: command not found`, 127);
  const readLine = await lineReader(shell);
  const program = await findProgram(invocation, readLine);
  if ('exitCode' in program) return program;

  const write: Terminal['write'] = (stream, text) => shell.emit({ ...success(), [stream]: text });
  const { cwd } = ctx.state;
  const before = await readTree(ctx.fs, cwd);
  const outer = host.terminal.files;
  outer?.flush();
  const watcher: FileWatcher | undefined = outer && {
    changed: (read) => outer.changed(() => peekWorkspace(ctx.fs, { folder: cwd, files: read() })),
    poll: () => outer.poll(),
    flush: () => outer.flush(),
  };
  const { exitCode, files } = await host.python.run(
    { ...program, env: exportedVariables(ctx.state), files: new Map(before) },
    { write, readLine, files: watcher },
  );
  await writeTree(ctx.fs, cwd, files, before);
  outer?.changed(() => peekWorkspace(ctx.fs));
  return { ...success(), exitCode };
}

/** Lets `which`, `command -v` and a full path find Python. */
export async function listPython(fs: IFileSystem): Promise<void> {
  for (const path of ['/usr/bin/python3', '/usr/bin/python']) {
    await fs.writeFile(path, 'python3 "$@"\n');
    await fs.chmod(path, 0o755);
  }
}
