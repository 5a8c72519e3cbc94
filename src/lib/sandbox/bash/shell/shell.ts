import { messageOf } from '$lib/base/errors';
import type { Runtime, Terminal } from '../../runtime';
import { emit, hasOutput, send } from '../io/output';
import { Collector, Input, nextTurn, nullDevice, type Descriptors } from '../io/streams';
import {
  ExitError,
  failure,
  Interpreter,
  isolate,
  isUnwinding,
  runPipeline,
  success,
  type Ast,
  type CommandCall,
  type ExecResult,
  type InterpreterOptions,
  type State,
} from '../library';
import { toBytes, toText } from '../text/bytes';
import { runBuiltin } from './builtins';
import { keepOnlyExported, setSource } from './environment';
import { isLauncher } from './input';
import { Jobs } from './jobs';
import { runStages } from './pipeline';
import { endingSignal, Process } from './process';
import { redirect } from './redirections';
import { refuseExtglob, withFileRead, withSplitName } from './rewrites';
import { selectLoop } from './select';
import { statusAfter } from './signals';

/** How a shell works with the terminal's prompt, which `interactive/prompt.ts` implements. */
export interface PromptHooks {
  run(shell: Shell): Promise<ExecResult>;
  noteStep(): void;
  noteExit(shell: Shell): void;
  history(shell: Shell, args: string[]): ExecResult;
}

/** What every shell of one run shares. */
export interface ShellHost {
  terminal: Terminal;
  console: Descriptors;
  python?: Runtime;
  node?: Runtime;
  checkMemory(state: State): void;
  /** Set when the command was typed in the terminal. */
  prompt?: PromptHooks;
}

/** After this many commands a shell lets timers run, so that a busy loop holds up neither `timeout` nor a job. */
const COMMANDS_PER_TURN = 2000;

/**
 * The commands that set off the ERR trap and `set -e` themselves. Any other fails through a command inside it, which
 * already has.
 */
const FAILS_ITSELF = new Set(['SimpleCommand', 'Subshell', 'ArithmeticCommand', 'ConditionalCommand']);

type Action = () => Promise<ExecResult>;
type Statement = Ast.StatementNode & { action?: Action };

/**
 * Extends just-bash's interpreter with file descriptors. The library collects all output and passes input as strings.
 * Here each command's output is written when that command ends, so the results that the library sees are empty.
 */
export class Shell extends Interpreter {
  process = new Process(this, 'script');
  /** What `local -` has saved in the function being run. */
  savedOptions: State['options'] | undefined;
  /** Whether the command being run is one such as `env`, which hands its descriptors to the shell that it starts. */
  launching = false;
  /** The file that `bash` is starting. */
  launchedFile: string | undefined;
  /** The name of the command being run, as it was written. */
  private commandName = '';
  /** The `$0` of a script file that is about to start. The library gives it the full path. */
  private scriptName: string | undefined;
  /** The depth of `$(…)` that is being captured. */
  private depth = 0;
  /** Runs the script that the library made this shell for. */
  private start: ((run: Action) => Promise<ExecResult>) | undefined;
  private static commands = 0;
  /** Pipelines before `&&` or `||`. Their failure sets off neither the ERR trap nor `set -e`. */
  private static readonly tested = new WeakSet<Ast.PipelineNode>();

  private constructor(
    private readonly options: InterpreterOptions,
    state: State,
    readonly host: ShellHost,
    public descriptors: Descriptors,
  ) {
    super(options, state);
    this.ctx.execFn = (script, settings, accounted) =>
      options.exec(script, Object.assign({ parent: this }, settings), accounted);
    this.ctx.redirect = (nodes, policy) => redirect(this, nodes, policy === 'persistent');
    this.ctx.readsPipe = () => this.input.kind === 'pipe';
    this.ctx.send = (result) => this.send(result);
  }

  /** The shell for the script, or for one that a command of `parent` starts, such as `bash`, `xargs` or `find`. */
  static forScript(options: InterpreterOptions, state: State, host: ShellHost, parent?: Shell): Shell {
    const shell = new Shell(options, state, host, parent?.descriptors ?? host.console);
    const asScript = (run: Action): Promise<ExecResult> =>
      new Process(shell, 'script', parent?.process).run(run);
    const { prompt } = host;
    shell.start = prompt && !parent ? () => prompt.run(shell) : asScript;
    const stdin = state.groupStdin;
    state.groupStdin = undefined;
    if (parent) state.functions = new Map(parent.ctx.state.functions);
    if (parent?.launchedFile) setSource(state, parent.launchedFile);
    if (parent && !parent.launching) {
      const stderr = new Collector();
      shell.descriptors = new Map(shell.descriptors).set(2, { output: stderr });
      shell.start = async (run) => ({
        ...(await shell.capture(stdin ?? '', () => asScript(run))),
        stderr: toText(stderr.bytes),
      });
    }
    return shell;
  }

  /** A shell with a copy of this one's state, which can run beside it. */
  fork(): Shell {
    const state = { ...this.ctx.state, loopDepth: 0, processSubstitutions: [] };
    isolate(state);
    const shell = new Shell(this.options, state, this.host, this.descriptors);
    shell.process = this.process;
    shell.depth = shell.ctx.substitutionDepth = this.depth;
    return shell;
  }

  subshell(run: Action): Promise<ExecResult> {
    return new Process(this, 'subshell', this.process).run(run);
  }

  /** A statement that runs our code in the library's syntax tree. */
  statement(action: Action): Statement {
    return { type: 'Statement', pipelines: [], operators: [], background: false, action };
  }

  get input(): Input {
    return this.descriptors.get(0)?.input ?? new Input('file');
  }

  /** Waits for more of an input. False at its end. */
  more(input: Input): Promise<boolean> {
    return this.untilKilled(input.more());
  }

  untilKilled<Value>(work: Promise<Value>): Promise<Value> {
    const { signal } = this.ctx.state;
    return new Promise((resolve, reject) => {
      const onAbort = (): void => reject(this.killed());
      if (signal?.aborted) onAbort();
      signal?.addEventListener('abort', onAbort);
      work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', onAbort));
    });
  }

  emit(result: ExecResult): ExecResult {
    return emit(this.descriptors, result);
  }

  send(result: ExecResult): Promise<ExecResult> {
    return send(this.descriptors, result);
  }

  /** Bash prompts on standard error, which the console would show as a failure. */
  async prompt(text: string): Promise<void> {
    if (!this.descriptors.get(2)?.output?.isConsole) await this.send({ ...success(), stderr: text });
    else if (text) this.host.console.get(1)?.output?.write(toBytes(text));
  }

  override executeScript(node: Ast.ScriptNode): Promise<ExecResult> {
    const { start } = this;
    if (this.scriptName) this.ctx.state.env.set('0', this.scriptName);
    this.start = this.scriptName = undefined;
    if (start) return start(() => super.executeScript(node));
    if ((this.ctx.substitutionDepth ?? 0) <= this.depth) return super.executeScript(node);
    return this.substitute(() => super.executeScript(withFileRead(node)));
  }

  override async executeUserScript(path: string, args: string[]): Promise<ExecResult> {
    const name = this.commandName.includes('/') ? this.commandName : path;
    const source = await this.ctx.fs.readFile(path);
    if (/^#!.*python/.test(source)) return this.runCommand('python3', [path, ...args], [], '', true);
    if (/^#!.*\b(node|tsx)\b/.test(source)) return this.runCommand('node', [path, ...args], [], '', true);
    const [, tool, option = ''] = /^#!.*\b(g?awk|sed) +(-\w*f)\s/.exec(source) ?? [];
    if (tool) return this.runCommand(tool, [option, name, ...args], [], '', true);
    const restore = isolate(this.ctx.state);
    keepOnlyExported(this.ctx.state);
    setSource(this.ctx.state, name);
    this.scriptName = name;
    return new Process(this, 'script', this.process)
      .run(() => super.executeUserScript(path, args))
      .finally(() => {
        this.scriptName = undefined;
        restore();
      });
  }

  override async executeStatement(node: Statement): Promise<ExecResult> {
    if (this.ctx.state.signal?.aborted) throw this.killed();
    if (node.action) return node.action();
    if (node.background) return this.startJob({ ...node, background: false });
    for (const pipeline of node.pipelines.slice(0, -1)) Shell.tested.add(pipeline);
    return super.executeStatement(node);
  }

  override async executePipeline(node: Ast.PipelineNode): Promise<ExecResult> {
    const { state } = this.ctx;
    const { inCondition } = state;
    // `!` suspends only a `set -e` that is already on.
    state.inCondition ||= (node.negated && state.options.errexit) || Shell.tested.has(node);
    try {
      // The library still handles `!`, `time` and PIPESTATUS. It is given a longer pipeline as one command.
      let result = await (node.commands.length === 1
        ? runPipeline(this.ctx, node, (command) => this.executeCommand(command, ''))
        : runPipeline(this.ctx, { ...node, commands: [{ type: 'SimpleCommand' } as Ast.CommandNode] }, () =>
            runStages(this, node),
          ));
      if (hasOutput(result)) result = await this.send(result);
      if (state.signal?.aborted) throw this.killed();
      await this.process.runPendingTraps(result);
      if (node.commands.length > 1 || FAILS_ITSELF.has(node.commands[0]?.type ?? '')) {
        // The library would skip `set -e` for a function whose last command was `false && …`.
        state.errexitSafe = false;
        if (result.exitCode !== 0 && !state.inCondition && !node.negated)
          await this.process.traps.fire('ERR', result);
      }
      return result;
    } finally {
      state.inCondition = inCondition;
    }
  }

  override async executeCommand(node: Ast.CommandNode, stdin: string): Promise<ExecResult> {
    if (++Shell.commands % COMMANDS_PER_TURN === 0) await nextTurn();
    this.host.terminal.files?.poll();
    this.host.checkMemory(this.ctx.state);
    this.host.prompt?.noteStep();
    try {
      const result = await super.executeCommand(this.rewrite(node), stdin);
      return hasOutput(result) ? await this.send(result) : result;
    } catch (error) {
      if (this.ctx.state.signal?.aborted) throw this.killed();
      if (!isUnwinding(error)) throw error;
      if (hasOutput(error) && error.name !== 'ExecutionLimitError') {
        await this.send(error);
        Object.assign(error, { stdout: '', stderr: '', internalOutputAccounting: { stdout: 0, stderr: 0 } });
      }
      // Loops and conditions would swallow this error, and the script would go on.
      throw error.name === 'NounsetError' ? new ExitError(1) : error;
    }
  }

  override async runCommand(...call: CommandCall): Promise<ExecResult> {
    const [name, args, quoted, , skipFunctions, ...rest] = call;
    if (!skipFunctions && this.ctx.state.functions.has(name)) {
      const { savedOptions } = this;
      this.savedOptions = undefined;
      return this.process.traps
        .inFunction(() => super.runCommand(...call))
        .finally(() => {
          Object.assign(this.ctx.state.options, this.savedOptions);
          this.savedOptions = savedOptions;
        });
    }
    this.launching = isLauncher(name, args);
    this.launchedFile = undefined;
    this.commandName = name;
    const run = (changed = args, stdin = ''): Promise<ExecResult> =>
      super.runCommand(name, changed, quoted, stdin, skipFunctions, ...rest);
    return runBuiltin({ shell: this, args, call, run });
  }

  private killed(): Error {
    return new ExitError(statusAfter(endingSignal(this.ctx.state.signal as AbortSignal)));
  }

  private rewrite(node: Ast.CommandNode): Ast.CommandNode {
    refuseExtglob(node, this.ctx.state);
    if (node.type === 'SimpleCommand') return withSplitName(node);
    if (node.type === 'For' && 'keyword' in node && node.keyword === 'select') return selectLoop(this, node);
    if (node.type !== 'Subshell') return node;
    const run = (): Promise<ExecResult> => super.executeScript({ type: 'Script', statements: node.body });
    return { ...node, body: [this.statement(() => this.subshell(run))] };
  }

  /** Runs with standard output collected into the result, and with `stdin` as the input if it is given. */
  private async capture(stdin: string | undefined, run: Action): Promise<ExecResult> {
    const outer = this.descriptors;
    const output = new Collector();
    const descriptors = new Map(outer).set(1, { output });
    this.descriptors =
      stdin === undefined ? descriptors : descriptors.set(0, { input: new Input('pipe', stdin) });
    try {
      const { exitCode } = await run();
      return { stdout: toText(output.bytes), stderr: '', exitCode };
    } finally {
      this.descriptors = outer;
    }
  }

  /** `$(…)`, `<(…)` and `>(…)`. The library leaves the input of the last in `groupStdin`. */
  private async substitute(run: Action): Promise<ExecResult> {
    const { depth } = this;
    const { state } = this.ctx;
    const restore = isolate(state);
    const stdin = state.groupStdin;
    this.depth = this.ctx.substitutionDepth ?? 0;
    state.groupStdin = undefined;
    state.options.errexit &&= state.shoptOptions.inherit_errexit ?? false;
    try {
      return await this.capture(stdin, () => this.subshell(run));
    } finally {
      restore();
      this.depth = depth;
    }
  }

  private startJob(node: Ast.StatementNode): ExecResult {
    const { state } = this.ctx;
    const pid = Jobs.nextPid();
    const shell = this.fork();
    Object.assign(shell.ctx.state, { bashPid: pid, signal: undefined });
    shell.descriptors = new Map(this.descriptors).set(0, nullDevice());
    const job = new Process(shell, 'job', this.process);
    const result = job
      .run(() => shell.executeScript({ type: 'Script', statements: [node] }))
      .catch((error: unknown) => shell.send(failure(`bash: ${messageOf(error)}`)));
    this.process.jobs.add(
      pid,
      job,
      result.then(({ exitCode }) => exitCode),
    );
    state.lastBackgroundPid = pid;
    state.lastExitCode = 0;
    state.env.set('?', '0');
    return success();
  }
}
