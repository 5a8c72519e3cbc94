import { spellEcho, spellPrintf } from './escapes';
import { signalName } from './traps';
import { ExitError, failure, success, type CommandCall, type ExecResult } from './library';
import { python } from './python';
import type { Shell } from './shell';

export interface Invocation {
  shell: Shell;
  args: string[];
  call: CommandCall;
  /** Runs the library's command of this name, with other arguments if given. */
  run(args?: string[]): Promise<ExecResult>;
}

type Builtin = (invocation: Invocation) => ExecResult | Promise<ExecResult>;

function kill({ shell, args }: Invocation): ExecResult | Promise<ExecResult> {
  const [, signal = 'TERM', targets = ''] = /^(?:-(?:[sn] )?(\w+) )?(.*)$/s.exec(args.join(' ')) ?? [];
  if (targets !== String(shell.ctx.state.virtualPid)) {
    const results = targets.split(' ').map((target) => shell.jobs.kill(target, signal));
    return results.find((result) => result.exitCode !== 0) ?? success();
  }
  if (signal === '0') return success();
  const name = signalName(signal);
  if (shell.traps.has(name)) return shell.traps.fire(name, success());
  throw new ExitError(name === 'INT' ? 130 : 143);
}

function set({ shell, args, run }: Invocation): Promise<ExecResult> {
  for (const [index, arg] of args.entries()) {
    if (arg === '--') break;
    if (/^[-+][a-z]*E/.test(arg)) shell.traps.inheritErr = arg[0] === '-';
    if (arg === 'errtrace') shell.traps.inheritErr = args[index - 1]?.[0] === '-';
  }
  return run();
}

function spelling(spell: (args: string[]) => string[]): Builtin {
  return ({ args, call, run }) => {
    try {
      return run(spell(args));
    } catch (error) {
      return failure(`bash: ${call[0]}: ${(error as Error).message}`);
    }
  };
}

/** Commands that need the shell itself. They come before the library's commands of the same name. */
export const BUILTINS: Record<string, Builtin> = {
  trap: ({ shell, args }) => shell.traps.set(args),
  wait: ({ shell, args }) => shell.jobs.wait(args),
  jobs: ({ shell, args }) =>
    /p/.test(args.join(''))
      ? success(
          shell.jobs
            .running()
            .map((pid) => `${pid}\n`)
            .join(''),
        )
      : failure('bash: jobs: only jobs -p is supported', 2),
  // The library's `local` ignores these attributes; its `declare` knows them, and is local in a function too.
  local: ({ shell, args, call, run }) =>
    args.some((arg) => /^-\w*[Ailrux]/.test(arg))
      ? shell.runCommand('declare', args, call[2], '', true)
      : run(),
  // Every shell that a script starts is given its functions.
  export: ({ args, run }) => (args[0] === '-f' ? success() : run()),
  echo: spelling(spellEcho),
  printf: spelling(spellPrintf),
  kill,
  set,
  python,
  python3: python,
};
