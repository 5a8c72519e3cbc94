import {
  Bash,
  getCommandNames,
  InMemoryFs,
  type BashOptions,
  type CommandName,
  type ExecOptions,
} from 'just-bash/browser';
import type { Bytes } from '$lib/base/bytes';
import { ContentReader } from '../content-reader';
import { MemoryBudget } from '../memory';
import { WORKSPACE } from '../resolve-path';
import type { ScriptNetwork, Runtime, Script } from '../runtime';
import { COMMANDS } from './commands';
import { gitCommand, type AskGit } from './commands/git';
import { jqCommand } from './commands/jq';
import {
  appendInPlace,
  keepModes,
  peekWorkspace,
  readTree,
  watchWorkspace,
  writeTree,
} from './io/file-system';
import { emit } from './io/output';
import { readOnDemand } from './io/stored-files';
import { consoleDescriptors } from './io/streams';
import type { InterpreterOptions, State } from './library';
import { limitFiles, limitVariables } from './memory-limits';
import { curlTransport } from './network';
import { ENVIRONMENT, exportedVariables, inherit, startScript } from './shell/environment';
import { Prompt } from './shell/interactive/prompt';
import { listPrograms } from './shell/programs';
import { Shell, type ShellHost } from './shell/shell';

const UNLIMITED = Number.MAX_SAFE_INTEGER;

/** Time is the sandbox's to limit. The library's limits on memory stay. */
const LIMITS: BashOptions['executionLimits'] = {
  maxCommandCount: UNLIMITED,
  maxLoopIterations: UNLIMITED,
  maxWorkUnits: UNLIMITED,
  maxGlobOperations: UNLIMITED,
  maxAwkIterations: UNLIMITED,
  maxSedIterations: 10_000_000,
  maxBraceExpansionResults: 1_000_000,
  maxCallDepth: 1000,
  maxSubstitutionDepth: 200,
};

/** `jq` is an imitation, `od` ignores its format options, and the others need zlib. */
const BROKEN = ['jq', 'od', 'gzip', 'gunzip', 'zcat'];

/** Gives the script, and each shell that one of its commands starts, our interpreter. */
function shellFactory(script: Script, host: ShellHost) {
  return (
    options: InterpreterOptions,
    state: State,
    { parent, env, replaceEnv }: ExecOptions & { parent?: Shell } = {},
  ): Shell => {
    if (parent) inherit(state, { ...(!replaceEnv && exportedVariables(parent.ctx.state)), ...env });
    else startScript(state, script.path, script.args ?? []);
    return Shell.forScript(options, state, host, parent);
  };
}

/** There is one Python, though several jobs or stages of a pipeline may call it. */
function oneAtATime(python: Runtime): Runtime {
  let last: Promise<unknown> = Promise.resolve();
  return {
    run(script, terminal) {
      const result = last.then(() => python.run(script, terminal));
      last = result.catch(() => {});
      return result;
    },
  };
}

export interface BashRuntimeOptions extends ScriptNetwork {
  /** Serves the `python3` and `python` commands. */
  python?: Runtime;
  /** Serves the `node` command. */
  node?: Runtime;
  /** Gives jq's WebAssembly when a script first calls `jq`. */
  loadJq?: () => Promise<Bytes>;
  /** Answers the `git` command. */
  git?: AskGit;
  memory?: MemoryBudget;
}

export function createBashRuntime(options: BashRuntimeOptions): Runtime {
  const customCommands = options.loadJq ? [...COMMANDS, jqCommand(options.loadJq)] : COMMANDS;
  return {
    async run(script, terminal) {
      const { memory = new MemoryBudget() } = options;
      const fs = new InMemoryFs();
      limitFiles(fs, memory);
      readOnDemand(fs, terminal.reader ?? new ContentReader());
      appendInPlace(fs);
      keepModes(fs);
      await fs.mkdir('/tmp');
      await writeTree(fs, WORKSPACE, script.files);
      watchWorkspace(fs, () => terminal.files?.changed(() => peekWorkspace(fs)));
      const bash = new Bash({
        fs,
        cwd: WORKSPACE,
        env: ENVIRONMENT,
        fetch: curlTransport(options),
        executionLimits: LIMITS,
        commands: getCommandNames().filter((name) => !BROKEN.includes(name)) as CommandName[],
        customCommands: [
          ...customCommands,
          ...(options.git ? [gitCommand(options.git, fs, script.files)] : []),
        ],
        // The sandbox isolates; this option would only lock the globals that Python needs.
        defenseInDepth: false,
      });
      // These are empty files in the library. Missing ones at least give an error.
      for (const path of ['/dev/stdin', '/dev/zero']) await fs.rm(path, { force: true });
      // For `which yes`. The command itself is a builtin.
      await fs.cp('/usr/bin/true', '/usr/bin/yes').then(() => fs.chmod('/usr/bin/yes', 0o755));
      if (options.python) await listPrograms(fs, ['python3', 'python', 'pytest']);
      if (options.node) await listPrograms(fs, ['node']);
      const host = {
        terminal,
        console: consoleDescriptors(terminal),
        python: options.python && oneAtATime(options.python),
        node: options.node,
        checkMemory: limitVariables(memory),
        prompt: script.shell && new Prompt(script.code, script.shell),
      };
      Object.assign(bash, { createInterpreter: shellFactory(script, host) });
      // A prompt parses its own command, once the library has made a shell.
      const result = await bash
        .exec(host.prompt ? ':' : script.code.replaceAll('\r\n', '\n'), { rawScript: true })
        .catch((error: unknown) => ({
          stdout: '',
          stderr: `bash: ${error instanceof Error ? error.message : String(error)}\n`,
          exitCode: 1,
        }));
      emit(host.console, result);
      return { exitCode: result.exitCode, files: await readTree(fs, WORKSPACE) };
    },
  };
}
