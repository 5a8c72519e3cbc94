import type { Ast, State } from './index';

function follow(state: State, name: string): string {
  for (let hops = 0; state.namerefs?.has(name) && hops < 100; hops++) name = state.env.get(name) || name;
  return name;
}

/** `${a[@]^}` changes each element, so it reads from a changed copy of the array. */
function withCase(state: State, name: string, { direction, all }: Ast.CaseModificationOp): string {
  const change = (text: string): string => (direction === 'upper' ? text.toUpperCase() : text.toLowerCase());
  const values = [...(state.arrays?.get(name)?.elements.values() ?? [])];
  const elements = new Map(
    values.map((value, index) => [`${index}`, value.replace(all ? /.+/s : /./u, change)]),
  );
  state.arrays?.set('__changed_case', { kind: 'indexed', elements });
  return '__changed_case';
}

function rewritePart(state: State, part: Ast.WordPart): Ast.WordPart {
  if (part.type === 'DoubleQuoted') return rewriteArrayExpansions(state, part);
  if (part.type !== 'ParameterExpansion') return part;
  const { parameter, operation } = part;
  if (operation?.type === 'ArrayKeys')
    return { ...part, operation: { ...operation, array: follow(state, operation.array) } };
  const [, name, subscript = ''] = /^(\w+)(\[.+\])$/s.exec(parameter) ?? [];
  if (!name) return part;
  if (operation?.type === 'CaseModification' && !operation.pattern && /^.[@*].$/.test(subscript)) {
    return {
      ...part,
      parameter: withCase(state, follow(state, name), operation) + subscript,
      operation: null,
    };
  }
  return { ...part, parameter: follow(state, name) + subscript };
}

/** Rewrites the array expansions that the library gets wrong: those through a nameref, and changes of case. */
export function rewriteArrayExpansions<Word extends { parts: Ast.WordPart[] }>(
  state: State,
  word: Word,
): Word {
  return { ...word, parts: word.parts.map((part) => rewritePart(state, part)) };
}
