/**
 * Types the private parts of just-bash that scripts/just-bash/patches.ts exports, and gives the edited library its
 * `fixes`.
 */
import * as bundle from 'just-bash/browser';
import type { ExecResult } from 'just-bash/browser';
import type * as Ast from '../../../../../node_modules/just-bash/dist/ast/types';
import type { InterpreterOptions } from '../../../../../node_modules/just-bash/dist/interpreter/interpreter';
import type {
  InterpreterContext,
  InterpreterState,
} from '../../../../../node_modules/just-bash/dist/interpreter/types';
import { toBytes } from '../text/bytes';
import { unescapeQuoted } from '../text/escapes';
import { calculate, integer } from './arithmetic';
import { compilePattern, expandGlob } from './glob';
import { backtrackingRegex, removeMatch } from './patterns';
import { rewriteArrayExpansions } from './words';

export type { Ast, ExecResult, InterpreterOptions };

export type State = InterpreterState & { shoptOptions: { inherit_errexit?: boolean } };

export interface Context extends InterpreterContext {
  state: State;
  /** Gives the standard input of the command being run, in bytes. */
  readStdin?: () => string;
  readsPipe(): boolean;
  redirect(nodes: Ast.RedirectionNode[], policy: 'scoped' | 'bare' | 'persistent'): Redirecting;
  /** Writes the output of a command that has ended, before its redirections are undone. */
  send(result: ExecResult): Promise<ExecResult>;
}

/** The library calls `prepare` once it has expanded a command's words, and `finish` when the command has ended. */
export interface Redirecting {
  prepare(): Promise<{ error?: ExecResult }>;
  /** Writes to standard error as it was before these redirections. */
  trace(stderr: string): Promise<unknown>;
  finish(): void;
}

export type CommandCall = [
  name: string,
  args: string[],
  quoted: boolean[],
  stdin: string,
  skipFunctions?: boolean,
  useDefaultPath?: boolean,
  stdinFd?: number,
  stdinRedirected?: boolean,
];

interface Interpreter {
  ctx: Context;
  executeScript(node: Ast.ScriptNode): Promise<ExecResult>;
  executeUserScript(path: string, args: string[]): Promise<ExecResult>;
  executeStatement(node: Ast.StatementNode): Promise<ExecResult>;
  executePipeline(node: Ast.PipelineNode): Promise<ExecResult>;
  executeCommand(node: Ast.CommandNode, stdin: string): Promise<ExecResult>;
  runCommand(...call: CommandCall): Promise<ExecResult>;
  buildExportedEnv(): Record<string, string>;
}

/** How the library unwinds for `exit`, `return`, `break` and fatal errors, carrying the output so far. */
export type Unwinding = Error & ExecResult;

interface Internals {
  Interpreter: new (options: InterpreterOptions, state: State) => Interpreter;
  ExitError: new (exitCode: number, stdout?: string, stderr?: string) => Unwinding;
  parse(source: string): Ast.ScriptNode;
  runPipeline(
    ctx: Context,
    node: Ast.PipelineNode,
    runStage: (command: Ast.CommandNode) => Promise<ExecResult>,
  ): Promise<ExecResult>;
  /** Gives the state its own copy of everything that a subshell may change. Returns the way back. */
  isolate(state: State): () => void;
  expandWord(ctx: Context, word: Ast.WordNode): Promise<string>;
  expandFields(ctx: Context, word: Ast.WordNode): Promise<{ values: string[] }>;
  expandTarget(ctx: Context, word: Ast.WordNode): Promise<{ target: string } | { error: string }>;
  expandHereDocument(ctx: Context, node: Ast.HereDocNode): Promise<string>;
  /** Pipes carry UTF-8 as one character per byte. */
  decode(bytes: unknown): string;
}

const { internals, fixes } = bundle as unknown as { internals: Internals; fixes: object };

export const {
  Interpreter,
  ExitError,
  parse,
  runPipeline,
  isolate,
  expandWord,
  expandFields,
  expandTarget,
  expandHereDocument,
  decode,
} = internals;

export function isUnwinding(error: unknown): error is Unwinding {
  return error instanceof Error && 'stdout' in error;
}

export function success(stdout = ''): ExecResult {
  return { stdout, stderr: '', exitCode: 0 };
}

export function failure(message: string, exitCode = 1): ExecResult {
  return { stdout: '', stderr: `${message}\n`, exitCode };
}

export function parseWord(source: string): Ast.WordNode {
  const command = parse(`: ${source}`).statements[0]?.pipelines[0]?.commands[0] as Ast.SimpleCommandNode;
  return { type: 'Word', parts: command.args.flatMap((word) => word.parts) };
}

const words = new Map<string, Ast.WordNode>();

/** Expands text as if it stood in double quotes, which is what Bash does before it evaluates arithmetic. */
async function expand(ctx: Context, text: string): Promise<string> {
  const word = words.get(text) ?? parseWord(`"${text}"`);
  words.set(text, word);
  const expanded = await expandWord(ctx, word);
  // A map's subscript is text, which the library respects only when it comes from one variable.
  return expanded.replace(/(\w+)\[([^\]]+)\]/g, (all, name: string, key: string, offset: number) => {
    if (!ctx.state.associativeArrays?.has(name)) return all;
    ctx.state.env.set(`__key${offset}`, key.replace(/^'(.*)'$/s, '$1'));
    return `${name}[$__key${offset}]`;
  });
}

Object.assign(fixes, {
  calculate,
  integer,
  expand,
  unescapeQuoted,
  toBytes,
  backtrackingRegex,
  removeMatch,
  rewriteArrayExpansions,
  compilePattern,
  expandGlob,
});
