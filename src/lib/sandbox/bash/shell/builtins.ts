import { MODES_NOT_SAVED } from '../../changes';
import { WORKSPACE } from '../../resolve-path';
import { binary } from '../io/output';
import { nextTurn } from '../io/streams';
import { ExitError, failure, success, type CommandCall, type ExecResult } from '../library';
import { RAW_BYTE, toBytes, toText } from '../text/bytes';
import { childShell } from './child-shell';
import { runWithInput } from './input';
import { echo, printf } from './printf';
import { node } from './node';
import { pytest, python } from './python';
import { mapfile, read } from './read';
import type { Shell } from './shell';
import { signalName, SIGNALS } from './signals';

export interface Invocation {
  shell: Shell;
  args: string[];
  call: CommandCall;
  /** Runs the library's command of this name, with other arguments if given. `read` and `mapfile` take `stdin`. */
  run(args?: string[], stdin?: string): Promise<ExecResult>;
}

type Builtin = (invocation: Invocation) => ExecResult | Promise<ExecResult>;

function kill({ shell, args }: Invocation): ExecResult {
  const [, spec = 'TERM', targets = ''] = /^(?:-(?:[sn] )?(\w+) )?(?:-- )?(.*)$/s.exec(args.join(' ')) ?? [];
  const name = signalName(spec);
  if (!SIGNALS.includes(name) || /STOP|TSTP/.test(name))
    return failure(`bash: kill: ${spec}: unsupported signal`);
  let result = success();
  for (const target of targets.split(' ')) {
    const process =
      target === String(shell.ctx.state.virtualPid) ? shell.process.script : shell.process.jobs.find(target);
    if (!process) result = failure(`${result.stderr}bash: kill: (${target}) - No such process`);
    // Signal 0 only asks whether the process runs.
    else if (name !== SIGNALS[0]) process.kill(name);
  }
  return result;
}

/** Writes until a write fails, as it does once the reader of a pipe has gone. */
async function yes({ shell, args }: Invocation): Promise<ExecResult> {
  const line = toBytes(`${args.length > 0 ? args.join(' ') : 'y'}\n`);
  const block = { ...binary(line.repeat(Math.ceil(16_384 / line.length))), internalProducerCommand: 'yes' };
  for (let blocks = 1; ; blocks++) {
    const result = await shell.untilKilled(shell.send(block));
    if (result.exitCode !== 0) return result;
    // Lets the timer of `timeout` run.
    if (blocks % 256 === 0) await nextTurn();
  }
}

function set({ shell, args, run }: Invocation): Promise<ExecResult> {
  for (const [index, arg] of args.entries()) {
    if (arg === '--') break;
    if (/^[-+][a-z]*E/.test(arg)) shell.process.traps.inheritErr = arg[0] === '-';
    if (arg === 'errtrace') shell.process.traps.inheritErr = args[index - 1]?.[0] === '-';
  }
  return run();
}

function local({ shell, args, call, run }: Invocation): ExecResult | Promise<ExecResult> {
  if (args.join() === '-') {
    shell.savedOptions ??= { ...shell.ctx.state.options };
    return success();
  }
  // The library's `local` ignores these attributes; its `declare` knows them, and is local in a function too.
  return args.some((arg) => /^-\w*[Ailrux]/.test(arg))
    ? shell.runCommand('declare', args, call[2], '', true)
    : run();
}

/** In a function, the EXIT trap runs at once, so it has the function's variables and redirections. */
async function exit({ shell, run }: Invocation): Promise<ExecResult> {
  try {
    return await run();
  } catch (error) {
    shell.host.prompt?.noteExit(shell);
    if (error instanceof ExitError && shell.ctx.state.callDepth > 0)
      await shell.process.traps.fireExit(error);
    throw error;
  }
}

/** Adds `inherit_errexit`, which the library accepts and forgets. */
function shopt({ shell, args, run }: Invocation): Promise<ExecResult> {
  const { shoptOptions } = shell.ctx.state;
  if (args.includes('inherit_errexit') && /^-[su]$/.test(args[0] ?? ''))
    shoptOptions.inherit_errexit = args[0] === '-s';
  return run();
}

async function chmod({ shell, args, run }: Invocation): Promise<ExecResult> {
  const { fs, state } = shell.ctx;
  const result = await run();
  const paths = args.filter((arg) => !/^-[Rvcf]+$/.test(arg)).slice(1);
  if (
    result.exitCode === 0 &&
    paths.some((path) => `${fs.resolvePath(state.cwd, path)}/`.startsWith(`${WORKSPACE}/`))
  )
    shell.host.terminal.note?.(MODES_NOT_SAVED);
  return result;
}

/** Commands that need the shell itself. They come before the library's commands of the same name. */
const BUILTINS: Record<string, Builtin> = {
  trap: ({ shell, args }) => shell.process.traps.set(args),
  wait: ({ shell, args }) => shell.untilKilled(shell.process.interruptible(shell.process.jobs.wait(args))),
  jobs: ({ shell, args }) =>
    /p/.test(args.join(''))
      ? success(
          shell.process.jobs
            .running()
            .map((pid) => `${pid}\n`)
            .join(''),
        )
      : failure('bash: jobs: only jobs -p is supported', 2),
  exit,
  history: ({ shell, args, run }) => shell.host.prompt?.history(shell, args) ?? run(),
  bash: childShell,
  sh: childShell,
  local,
  shopt,
  chmod,
  // Every shell that a script starts is given its functions.
  export: ({ args, run }) => (args[0] === '-f' ? success() : run()),
  echo,
  printf,
  read,
  mapfile,
  readarray: mapfile,
  yes,
  kill,
  set,
  python,
  python3: python,
  pytest,
  node,
};

/** A program that is given /dev/stdout or /dev/stderr writes a file of that name. This moves it into the result. */
async function withDeviceFiles({ shell, args }: Invocation, result: ExecResult): Promise<ExecResult> {
  const { fs } = shell.ctx;
  for (const stream of ['stderr', 'stdout'] as const) {
    const path = `/dev/${stream}`;
    if (!args.some((arg) => arg.endsWith(path))) continue;
    const bytes = await fs.readFile(path, 'binary');
    await fs.writeFile(path, '');
    await shell.send(stream === 'stdout' ? binary(bytes) : { ...success(), stderr: toText(bytes) });
  }
  return result;
}

/** Runs any command but a function. */
export async function runBuiltin(invocation: Invocation): Promise<ExecResult> {
  const { shell, args, call, run } = invocation;
  const name = call[0].replace(/^(\/usr)?\/bin\//, '');
  const builtin = Object.hasOwn(BUILTINS, name) && BUILTINS[name];
  if (builtin) return { ...(await builtin(invocation)), internalProducerCommand: name };
  if (shell.ctx.commands.has(name) && args.some((arg) => RAW_BYTE.test(arg))) {
    return failure(`${name}: an argument with bytes that are not UTF-8 is not supported; use Python`, 2);
  }
  return runWithInput(shell, name, args, async (changed) => withDeviceFiles(invocation, await run(changed)));
}
