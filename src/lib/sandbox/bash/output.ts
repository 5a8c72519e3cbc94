import type { Terminal } from '../runtime';
import { textOf, type Ast, type ExecResult } from './library';

/** A stream of the console, or a symbol for a file, pipe or substitution that the library fills itself. */
type Destination = 'stdout' | 'stderr' | symbol;

/** Where descriptors 1 and 2 lead. */
export interface Routes {
  1: Destination;
  2: Destination;
}

export const CONSOLE: Routes = { 1: 'stdout', 2: 'stderr' };

/** The text of a word that needs no expansion. */
export function literal(word: Ast.WordNode | Ast.HereDocNode | null): string | undefined {
  const parts = word?.type === 'Word' ? word.parts : [];
  return parts.length === 1 && parts[0]?.type === 'Literal' ? parts[0].value : undefined;
}

/** The routes inside a command that has these redirections. */
export function redirect(outer: Routes, redirections: Ast.RedirectionNode[]): Routes {
  const routes = { ...outer };
  for (const { operator, fd, fdVariable, target } of redirections) {
    const from = fd ?? 1;
    if (operator.startsWith('<') || fdVariable || (from !== 1 && from !== 2)) continue;
    const to = `${operator === '>&' ? '&' : ''}${literal(target)}`;
    if (operator.startsWith('&')) routes[1] = routes[2] = Symbol();
    else if (to === '&1' || to === '/dev/stdout') routes[from] = routes[1];
    else if (to === '&2' || to === '/dev/stderr') routes[from] = routes[2];
    else routes[from] = Symbol();
  }
  return routes;
}

/**
 * The library gathers each stream until the script ends. This takes out what is bound for the console and writes
 * it now, and joins streams that share a destination while their order is still known.
 */
export function deliver(result: ExecResult, routes: Routes, terminal: Terminal): ExecResult {
  if (!result.stdout && !result.stderr) return result;
  const rest = { ...result, internalOutputAccounting: undefined };
  if (typeof routes[2] === 'string' && result.stderr) {
    terminal.write(routes[2], result.stderr);
    rest.stderr = '';
  }
  if (typeof routes[1] === 'string' && result.stdout) {
    terminal.write(routes[1], textOf(result));
    rest.stdout = '';
  }
  if (routes[1] !== routes[2] || !rest.stderr) return rest;
  return {
    ...rest,
    stdout: rest.stderr + textOf(rest),
    stderr: '',
    stdoutKind: 'text',
    stdoutEncoding: undefined,
  };
}

/** Descriptors that copy standard output: true if the copy was made outside the present pipe or `$(…)`. */
export type Copies = ReadonlyMap<number, boolean>;

/** The copies after these redirections. Undefined if one writes to an outer copy, which the library would capture. */
export function trackCopies(before: Copies, redirections: Ast.RedirectionNode[]): Copies | undefined {
  const copies = new Map(before);
  for (const { operator, fd, target } of redirections) {
    const source = operator === '>&' ? Number(literal(target)) : NaN;
    if ((fd ?? 1) <= 2) {
      if (copies.get(source)) return undefined;
    } else if (source === 1 || copies.has(source)) copies.set(Number(fd), copies.get(source) ?? false);
    else copies.delete(Number(fd));
  }
  return copies;
}
