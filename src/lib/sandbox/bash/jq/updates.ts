/** `jq`'s assignments. */
import { Edit, without, type Key } from './edits';
import { pathsOf } from './places';
import { SELF, valuesOf, type AstNode, type Scope } from './scope';

type Update = Extract<AstNode, { type: 'UpdateOp' }>;
type Operator = Extract<AstNode, { type: 'BinaryOp' }>['op'];

/** A place for which `change` gives nothing is deleted. */
export function changeAll(input: unknown, paths: Key[][], change: (old: unknown) => unknown[]): unknown {
  const edit = new Edit(input);
  const doomed: Key[][] = [];
  for (const path of paths) {
    const results = change(edit.read(path));
    if (results.length > 0) edit.set(path, results[0]);
    else doomed.push(path);
  }
  return without(edit.value, doomed);
}

export function updateJson(input: unknown, { op, path, value }: Update, scope: Scope): unknown[] {
  const paths = pathsOf(path, input, scope);
  if (op === '|=') return [changeAll(input, paths, (old) => valuesOf(value, old, scope))];
  return valuesOf(value, input, scope).map((given) => {
    const right: AstNode = { type: 'Literal', value: given };
    const change: AstNode =
      op === '=' ? right : { type: 'BinaryOp', op: op.slice(0, -1) as Operator, left: SELF, right };
    return changeAll(input, paths, (old) => valuesOf(change, old, scope));
  });
}
