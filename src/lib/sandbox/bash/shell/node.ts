import type { IFileSystem } from 'just-bash/browser';
import type { Bytes } from '$lib/base/bytes';
import { NODE_VERSION } from '../../javascript/protocol';
import { WORKSPACE } from '../../resolve-path';
import type { FileTree, FileWatcher, Script } from '../../runtime';
import { peekWorkspace, readTree, writeTree } from '../io/file-system';
import { STREAM_BYTES } from '../io/streams';
import { failure, success, type ExecResult } from '../library';
import { toArray, toText } from '../text/bytes';
import type { Invocation } from './builtins';
import { exportedVariables } from './environment';
import { awaitBytes } from './input';
import { streamsOf } from './programs';

type Program = Omit<Script, 'files'>;

/** Node's status for a bad option. */
const BAD_OPTION = 9;
/** They ask for what happens here anyway. */
const IMPLIED =
  /^--(no-warnings|no-deprecation|enable-source-maps|experimental-(strip|transform)-types|input-type=(module|commonjs)|test-reporter=spec)$/;
const MODES: Partial<Record<string, Script['mode']>> = {
  '-p': 'print',
  '-pe': 'print',
  '--print': 'print',
  '-c': 'check',
  '--check': 'check',
  '--test': 'test',
};
/** The shell's imitation of an operating system, which `node` does not see. */
const SYSTEM_PATH = /^\/(bin|dev|proc|usr)(\/|$)/;

async function findProgram({ shell, args }: Invocation): Promise<Program | ExecResult> {
  const { fs, state } = shell.ctx;
  const rest = [...args];
  let mode: Script['mode'];
  let isInline = false;
  let code: string | undefined;
  while (/^-./.test(rest[0] ?? '')) {
    const option = rest.shift() as string;
    if (option === '--') break;
    if (option === '-v' || option === '--version') return { ...success(), stdout: `${NODE_VERSION}\n` };
    mode = MODES[option] ?? mode;
    if (option === '-e' || option === '--eval' || MODES[option] === 'print') {
      isInline = true;
      if (rest[0] !== '-e') code = rest.shift();
    } else if (!MODES[option] && !IMPLIED.test(option)) {
      const message = `node: the option ${option} is not supported. Use -e, -p, --check, --test or --version.`;
      return failure(message, BAD_OPTION);
    }
  }
  if (mode === 'test') return { path: '[test]', code: '', mode, args: rest };
  if (isInline) {
    if (code === undefined) return failure('node: -e requires an argument', BAD_OPTION);
    return { path: '[eval]', code, mode, args: rest };
  }
  const [name = '-', ...others] = rest;
  if (name === '-') {
    await awaitBytes(shell, shell.input, STREAM_BYTES);
    return { path: '[stdin]', code: toText(shell.input.take()), mode, args: rest };
  }
  for (const ending of ['', '.js', '/index.js']) {
    const path = fs.resolvePath(state.cwd, name + ending);
    code = await fs.readFile(path).catch(() => undefined);
    if (code !== undefined) return { path, code, mode, args: others };
  }
  return failure(`Error: Cannot find module '${fs.resolvePath(state.cwd, name)}'`);
}

async function readSystem(fs: IFileSystem): Promise<{ files: FileTree; folders: string[] }> {
  const files = [...(await readTree(fs, '/'))].map(([path, content]) => [`/${path}`, content] as const);
  const folders = [];
  for (const path of fs.getAllPaths())
    if (path !== '/' && !SYSTEM_PATH.test(path) && (await fs.lstat(path)).isDirectory) folders.push(path);
  return { files: new Map(files.filter(([path]) => !SYSTEM_PATH.test(path))), folders };
}

/** `node`: runs the JavaScript runtime on the shell's files, with this command's streams. */
export async function node(invocation: Invocation): Promise<ExecResult> {
  const { shell } = invocation;
  const { host, ctx, input } = shell;
  const { fs, state } = ctx;
  if (!host.node) return failure('bash: node: command not found', 127);
  const program = await findProgram(invocation);
  if ('exitCode' in program) return program;

  const before = await readSystem(fs);
  const outer = host.terminal.files;
  outer?.flush();
  const watcher: FileWatcher | undefined = outer && {
    changed: (read) => outer.changed(() => peekWorkspace(fs, { folder: WORKSPACE, files: read() })),
    poll: () => outer.poll(),
    flush: () => outer.flush(),
  };
  let running = true;
  const { signal } = state;
  const {
    exitCode,
    files,
    folders = [],
    inputRead = 0,
  } = await host.node
    .run(
      {
        ...program,
        input: input.isComplete() ? (toArray(input.buffer) as Bytes) : undefined,
        env: exportedVariables(state),
        files: new Map(before.files),
        system: { cwd: state.cwd, folders: before.folders },
      },
      { ...streamsOf(shell, 'node', () => running), files: watcher, signal },
    )
    .finally(() => (running = false));
  input.take(inputRead);

  // A file may have taken a folder's name, or the reverse, so all removals come first.
  const [had, kept] = [new Set(before.folders), new Set(folders)];
  const removed = [...before.files.keys(), ...had].filter((path) =>
    had.has(path) ? !kept.has(path) : !files.has(path),
  );
  for (const path of removed) await fs.rm(path, { recursive: true, force: true });
  for (const path of kept) if (!had.has(path)) await fs.mkdir(path, { recursive: true });
  await writeTree(fs, '/', files, new Map([...before.files].filter(([path]) => files.has(path))));
  outer?.changed(() => peekWorkspace(fs));
  return shell.untilKilled(Promise.resolve({ ...success(), exitCode }));
}
