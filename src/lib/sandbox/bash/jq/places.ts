/** The places in a value that a `jq` filter names. The library finds them only for plain chains such as `.a[0]`. */
import { isObject } from '$lib/domain/json';
import { valueAt, type Key } from './edits';
import { ownFunction, SELF, stepwise, valuesOf, type AstNode, type CallNode, type Scope } from './scope';
import { refuseJson } from './values';

interface Place {
  path: Key[];
  value: unknown;
}

const CHILDREN: AstNode = { type: 'Optional', expr: { type: 'Iterate' } };

const isTrue = (value: unknown): boolean => value !== null && value !== false;

function below({ path, value }: Place, ...keys: unknown[]): Place {
  return { path: [...path, ...(keys as Key[])], value: valueAt(value, keys as Key[]) };
}

function keysOf(value: unknown): Key[] {
  if (Array.isArray(value)) return [...value.keys()];
  return isObject(value) ? Object.keys(value) : refuseJson('iterated over', value);
}

export function pathsOf(node: AstNode, value: unknown, scope: Scope): Key[][] {
  return placesOf(node, { path: [], value }, scope).map(({ path }) => path);
}

function placesOf(node: AstNode, from: Place, scope: Scope): Place[] {
  const { context } = scope;
  const values = (part: AstNode): unknown[] => valuesOf(part, from.value, scope);
  const places = (part: AstNode = SELF, within = context): Place[] =>
    placesOf(part, from, { ...scope, context: within });
  switch (node.type) {
    case 'Identity':
      return [from];
    case 'Paren':
      return places(node.expr);
    case 'Comma':
      return [...places(node.left), ...places(node.right)];
    case 'Pipe':
      return places(node.left).flatMap((place) => placesOf(node.right, place, scope));
    case 'Field':
      return places(node.base).map((place) => below(place, node.name));
    case 'Index':
      return values(node.index).flatMap((key) => places(node.base).map((place) => below(place, key)));
    case 'Slice': {
      const [start, end] = [node.start, node.end].map((bound) => (bound ? values(bound)[0] : null));
      return places(node.base).map((place) => below(place, { start, end }));
    }
    case 'Iterate':
      return places(node.base).flatMap((place) => keysOf(place.value).map((key) => below(place, key)));
    case 'Recurse':
      return descend(CHILDREN, from, scope);
    case 'Optional': {
      const steps = stepwise(node.expr);
      return steps ? places(steps) : optionalPlaces(node.expr, from, scope);
    }
    case 'Try':
      return optionalPlaces(node.body, from, scope);
    case 'Cond': {
      const [next, ...elifs] = node.elifs;
      const otherwise = next ? { ...node, ...next, elifs } : node.else;
      return values(node.cond).flatMap((value) => places(isTrue(value) ? node.then : otherwise));
    }
    case 'VarBind':
      return values(node.value).flatMap((value) => {
        const bound = scope.bind(context, node.pattern ?? { type: 'var', name: node.name }, value);
        return bound ? places(node.body, bound) : [];
      });
    case 'Def': {
      const own = { params: node.params, body: node.funcBody, closure: new Map(context.funcs) };
      const funcs = new Map(context.funcs).set(`${node.name}/${node.params.length}`, own);
      return places(node.body, { ...context, funcs });
    }
    case 'BinaryOp': {
      if (node.op !== '//') break;
      const found = optionalPlaces(node.left, from, scope).filter(({ value }) => isTrue(value));
      return found.length > 0 ? found : places(node.right);
    }
    case 'Call': {
      const called = placesOfCall(node, from, scope);
      if (called) return called;
    }
  }
  // Any other filter names a place only by passing its input on, as `select` and `numbers` do.
  return values(node).map((value) => (value === from.value ? from : refuseJson('a path', value)));
}

function optionalPlaces(node: AstNode, from: Place, scope: Scope): Place[] {
  try {
    return placesOf(node, from, scope);
  } catch (error) {
    if ((error as Error).name === 'ExecutionLimitError') throw error;
    return [];
  }
}

function descend(step: AstNode, from: Place, scope: Scope): Place[] {
  return [from, ...placesOf(step, from, scope).flatMap((place) => descend(step, place, scope))];
}

function placesOfCall(call: CallNode, from: Place, scope: Scope): Place[] | undefined {
  const own = ownFunction(call, from.value, scope);
  if (own) return own.scopes.flatMap((inner) => placesOf(own.body, from, inner));
  const { name, args } = call;
  const [first = CHILDREN, second = SELF] = args;
  const values = (): unknown[] => valuesOf(first, from.value, scope);
  const select: AstNode = { type: 'Call', name: 'select', args: [second] };
  const calls: Record<string, () => Place[]> = {
    'first/0': () => [below(from, 0)],
    'last/0': () => [below(from, -1)],
    'first/1': () => placesOf(first, from, scope).slice(0, 1),
    'last/1': () => placesOf(first, from, scope).slice(-1),
    'limit/2': () => values().flatMap((count) => placesOf(second, from, scope).slice(0, Number(count))),
    'getpath/1': () => values().map((path) => below(from, ...(path as Key[]))),
    'recurse/0': () => descend(first, from, scope),
    'recurse/1': () => descend(first, from, scope),
    'recurse/2': () => descend({ type: 'Pipe', left: first, right: select }, from, scope),
  };
  return calls[`${name}/${args.length}`]?.();
}
