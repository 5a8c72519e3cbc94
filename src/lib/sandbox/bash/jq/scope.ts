import type { EvalContext } from '../../../../../node_modules/just-bash/dist/commands/query-engine/evaluator';
import type {
  AstNode,
  CallNode,
  DestructurePattern,
} from '../../../../../node_modules/just-bash/dist/commands/query-engine/parser-types';

export type { AstNode, CallNode };

/** The library's evaluator, with the variables and functions that are in force. */
export interface Scope {
  context: EvalContext;
  evaluate(input: unknown, node: AstNode, context: EvalContext): unknown[];
  /** Null when the value does not fit the pattern. */
  bind(context: EvalContext, pattern: DestructurePattern, value: unknown): EvalContext | null;
  regex(pattern: string, flags: string): { matchAll(text: string): Iterable<RegExpExecArray> };
}

/** A function of the filter's own. One that stands for an argument has the caller's context. */
type Definition = NonNullable<ReturnType<NonNullable<EvalContext['funcs']>['get']>> & {
  caller?: EvalContext;
};

export const SELF: AstNode = { type: 'Identity' };

export function valuesOf<T = unknown>(node: AstNode, input: unknown, scope: Scope): T[] {
  return scope.evaluate(input, node, scope.context) as T[];
}

/** The body of a function that the filter defines, with a scope for each combination of its `$` arguments. */
export function ownFunction(
  { name, args }: CallNode,
  input: unknown,
  scope: Scope,
): { body: AstNode; scopes: Scope[] } | undefined {
  const { context } = scope;
  const signature = `${name}/${args.length}`;
  const own: Definition | undefined = context.funcs?.get(signature);
  if (!own) return undefined;
  if (own.caller) return { body: own.body, scopes: [{ ...scope, context: own.caller }] };

  const funcs = new Map<string, Definition>(own.closure as EvalContext['funcs']).set(signature, own);
  let contexts: EvalContext[] = [{ ...context, funcs }];
  for (const [at, param] of own.params.entries()) {
    const body = args[at] ?? SELF;
    funcs.set(`${param.replace('$', '')}/0`, { params: [], body, caller: context });
    if (!param.startsWith('$')) continue;
    const values = valuesOf(body, input, scope);
    contexts = contexts.flatMap((outer) =>
      values.flatMap((value) => scope.bind(outer, { type: 'var', name: param }, value) ?? []),
    );
  }
  return { body: own.body, scopes: contexts.map((inner) => ({ ...scope, context: inner })) };
}

/** In `.[].a?` the mark excuses the last step alone, item by item. Undefined for any other use of it. */
export function stepwise(excused: AstNode): AstNode | undefined {
  if ((excused.type !== 'Field' && excused.type !== 'Iterate') || !excused.base) return undefined;
  return {
    type: 'Pipe',
    left: excused.base,
    right: { type: 'Optional', expr: { ...excused, base: undefined } },
  };
}
