import type { Runtime, Terminal } from '../runtime';
import { BUILTINS } from './builtins';
import { keepOnlyExported } from './environment';
import { runWithInput, withoutOwnInput } from './input';
import { Jobs } from './jobs';
import {
  ExitError,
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
} from './library';
import { deliver, literal, redirect, trackCopies, type Copies, type Routes } from './output';
import { selectLoop } from './select';
import { Traps } from './traps';

/** What every shell of one run shares. */
export interface Host {
  terminal: Terminal;
  python?: Runtime;
  checkMemory(state: State): void;
}

const OUTER_COPY =
  'bash: writing to a copy of standard output (>&3) from inside $(…) or a pipe is not supported; use >&2 or a file\n';

type Action = () => Promise<ExecResult>;
type Statement = Ast.StatementNode & { action?: Action };

/** just-bash's interpreter, with live output, typed input, traps, jobs and subshells that keep to themselves. */
export class Shell extends Interpreter {
  traps = new Traps(this);
  jobs = new Jobs();
  /** The command being run, which a shell that it starts needs to know. */
  command = '';
  /** The substitution depth that `routes` was made for. */
  private depth = 0;
  private copies: Copies = new Map();
  private started = false;
  /** Pipelines before `&&` or `||`, whose failure is an answer and no error. */
  private static readonly tested = new WeakSet<Ast.PipelineNode>();

  constructor(
    private readonly options: InterpreterOptions,
    state: State,
    readonly host: Host,
    public routes: Routes,
  ) {
    super(options, state);
    this.ctx.execFn = (script, settings, accounted) =>
      options.exec(script, Object.assign({ parent: this }, settings), accounted);
  }

  /** A statement that runs our code in the library's syntax tree. */
  statement(action: Action): Statement {
    return { type: 'Statement', pipelines: [], operators: [], background: false, action };
  }

  /** Sends on a result's output, and returns what the library still has to carry. */
  emit(result: ExecResult): ExecResult {
    return deliver(result, this.routes, this.host.terminal);
  }

  override executeScript(node: Ast.ScriptNode): Promise<ExecResult> {
    const run = (): Promise<ExecResult> => super.executeScript(node);
    if (!this.started) {
      this.started = true;
      return this.process(run);
    }
    return (this.ctx.substitutionDepth ?? 0) > this.depth ? this.substitute(run) : run();
  }

  override async executeUserScript(path: string, args: string[], stdin = ''): Promise<ExecResult> {
    const source = await this.ctx.fs.readFile(path);
    if (/^#!.*python/.test(source)) return this.runCommand('python3', [path, ...args], [], stdin, true);
    const restore = isolate(this.ctx.state);
    keepOnlyExported(this.ctx.state);
    return this.process(() => super.executeUserScript(path, args, stdin)).finally(restore);
  }

  override executeStatement(node: Statement): Promise<ExecResult> {
    if (node.action) return node.action();
    if (node.background) return this.startJob({ ...node, background: false });
    for (const pipeline of node.pipelines.slice(0, -1)) Shell.tested.add(pipeline);
    return super.executeStatement(node);
  }

  override async executePipeline(node: Ast.PipelineNode): Promise<ExecResult> {
    const { state } = this.ctx;
    const { inCondition } = state;
    state.inCondition ||= node.negated || Shell.tested.has(node);
    try {
      const result = await runPipeline(this.ctx, node, (command, stdin) =>
        node.commands.length > 1 ? this.runStage(node, command, stdin) : this.executeCommand(command, stdin),
      );
      const rest = this.emit(result);
      return rest.exitCode === 0 || state.inCondition ? rest : await this.traps.afterFailure(node, rest);
    } finally {
      state.inCondition = inCondition;
    }
  }

  override async executeCommand(node: Ast.CommandNode, stdin: string, owned?: boolean): Promise<ExecResult> {
    this.host.terminal.files?.poll();
    this.host.checkMemory(this.ctx.state);
    const { routes: outer, copies } = this;
    if (node.type !== 'FunctionDef' && node.redirections.length > 0) {
      const tracked = trackCopies(copies, node.redirections);
      if (!tracked) throw new ExitError(2, '', OUTER_COPY);
      this.copies = tracked;
      node = withoutOwnInput(node, this.ctx.state);
      this.routes = redirect(outer, node.redirections);
    }
    try {
      const result = await super.executeCommand(this.rewrite(node), stdin, owned);
      return deliver(result, outer, this.host.terminal);
    } catch (error) {
      if (!isUnwinding(error)) throw error;
      // Loops and conditions would swallow this error, and the script would go on.
      const thrown = error.name === 'NounsetError' ? new ExitError(1, error.stdout, error.stderr) : error;
      if (thrown.name === 'ExitError') {
        const { stdout, stderr } = deliver(thrown, outer, this.host.terminal);
        throw new ExitError(thrown.exitCode, stdout, stderr);
      }
      throw thrown;
    } finally {
      this.routes = outer;
      if (node.redirections.length > 0 && !isBareExec(node)) this.copies = copies;
    }
  }

  override async runCommand(...call: CommandCall): Promise<ExecResult> {
    const [name, args, , , skipFunctions] = call;
    if (!skipFunctions && this.ctx.state.functions.has(name)) {
      return this.traps.inFunction(() => super.runCommand(...call));
    }
    this.command = name;
    const run = (changed = args): Promise<ExecResult> =>
      runWithInput(this, [name, changed, ...call.slice(2)] as CommandCall, (next) =>
        super.runCommand(...next),
      );
    const builtin = Object.hasOwn(BUILTINS, name) && BUILTINS[name];
    return builtin ? builtin({ shell: this, args, call, run }) : run();
  }

  private rewrite(node: Ast.CommandNode): Ast.CommandNode {
    if (node.type === 'For' && 'keyword' in node && node.keyword === 'select') return selectLoop(this, node);
    if (node.type === 'Subshell') {
      const run = (): Promise<ExecResult> => super.executeScript({ type: 'Script', statements: node.body });
      return { ...node, body: [this.statement(() => this.process(run))] };
    }
    if (isBareExec(node) && node.redirections.some(({ target }) => startsWriter(target))) {
      throw new ExitError(2, '', 'bash: exec > >(…) is not supported; use { …; } 2>&1 | tee FILE\n');
    }
    return node;
  }

  /** Runs what would be a process of its own: it has its own traps and jobs, and `exit` ends only it. */
  private async process(run: Action): Promise<ExecResult> {
    const { traps, jobs } = this;
    this.traps = traps.forSubshell();
    this.jobs = new Jobs(jobs);
    try {
      const result = await this.traps.untilExit(run);
      const late = await this.jobs.waitForAll();
      return { ...result, stdout: result.stdout + late.stdout, stderr: result.stderr + late.stderr };
    } finally {
      Object.assign(this, { traps, jobs });
    }
  }

  /** Runs a subshell whose standard output the library collects, even after `exec > file`. */
  private async capture(routes: Routes, run: Action): Promise<ExecResult> {
    const { routes: outer, copies } = this;
    const restore = isolate(this.ctx.state);
    this.routes = routes;
    this.copies = new Map([...copies.keys()].map((fd) => [fd, true]));
    this.ctx.state.fileDescriptors?.delete(1);
    try {
      return await this.process(run);
    } finally {
      const { groupStdin } = this.ctx.state;
      restore();
      this.ctx.state.groupStdin = groupStdin;
      this.routes = outer;
      this.copies = copies;
    }
  }

  private async substitute(run: Action): Promise<ExecResult> {
    const { depth } = this;
    this.depth = this.ctx.substitutionDepth ?? 0;
    try {
      return await this.capture({ ...this.routes, 1: Symbol() }, () => {
        this.ctx.state.options.errexit = false;
        return run();
      });
    } finally {
      this.depth = depth;
    }
  }

  private async runStage(
    pipeline: Ast.PipelineNode,
    node: Ast.CommandNode,
    stdin: string,
  ): Promise<ExecResult> {
    const { state } = this.ctx;
    const index = pipeline.commands.indexOf(node);
    const run = (): Promise<ExecResult> => this.executeCommand(node, stdin);
    // The library hands a pipe to neither `if`, `for` and `case` nor `$(…)`, and takes an empty one for none.
    if (index > 0) state.groupStdin = stdin;
    if (index < pipeline.commands.length - 1) {
      const pipe = Symbol();
      return this.capture({ 1: pipe, 2: pipeline.pipeStderr?.[index] ? pipe : this.routes[2] }, run);
    }
    if (state.shoptOptions.lastpipe) return run();
    const restore = isolate(state);
    return this.process(run).finally(restore);
  }

  private async startJob(node: Ast.StatementNode): Promise<ExecResult> {
    const parent = this.ctx.state;
    const controller = new AbortController();
    const pid = Jobs.nextPid();
    const state = { ...parent, signal: controller.signal, bashPid: pid, loopDepth: 0 };
    isolate(state);
    state.groupStdin = '';
    state.processSubstitutions = [];
    const job = new Shell(this.options, state, this.host, this.routes);
    this.jobs.add(pid, controller, job.executeScript({ type: 'Script', statements: [node] }));
    parent.lastBackgroundPid = pid;
    parent.lastExitCode = 0;
    parent.env.set('?', '0');
    return success();
  }
}

function isBareExec(node: Ast.CommandNode): boolean {
  return node.type === 'SimpleCommand' && literal(node.name) === 'exec' && node.args.length === 0;
}

function startsWriter(target: Ast.RedirectionNode['target']): boolean {
  return (
    target.type === 'Word' &&
    target.parts.some((part) => part.type === 'ProcessSubstitution' && part.direction === 'output')
  );
}
