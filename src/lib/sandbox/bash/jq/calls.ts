/** The calls that are taken from the library: a filter's own functions, and built-in ones that it gets wrong. */
import { isObject } from '$lib/domain/json';
import { copyOf, Edit, valueAt, without, type Key } from './edits';
import { pathsOf } from './places';
import { ownFunction, SELF, valuesOf, type AstNode, type CallNode, type Scope } from './scope';
import { describeMatch, matchesIn, substitute } from './text';
import { changeAll } from './updates';
import { checkJsonCall } from './values';

function walk(value: unknown, filter: AstNode, scope: Scope): unknown[] {
  const inner = (item: unknown): unknown[] => walk(item, filter, scope);
  if (Array.isArray(value)) return valuesOf(filter, value.flatMap(inner), scope);
  if (!isObject(value)) return valuesOf(filter, value, scope);
  const entries = Object.entries(value).flatMap(([key, item]) =>
    inner(item)
      .slice(0, 1)
      .map((kept) => [key, kept]),
  );
  return valuesOf(filter, copyOf(Object.fromEntries(entries)), scope);
}

function pick(input: unknown, paths: Key[][]): unknown {
  const picked = new Edit(null);
  for (const path of paths) picked.set(path, valueAt(input, path));
  return picked.value;
}

/** Undefined for a call that the library is to make. */
export function callJq(input: unknown, call: CallNode, scope: Scope): unknown[] | undefined {
  const own = ownFunction(call, input, scope);
  if (own) return own.scopes.flatMap((inner) => valuesOf(own.body, input, inner));
  const { name, args } = call;
  checkJsonCall(input, name, args.length);
  const [first = SELF, second = SELF] = args;
  switch (`${name}/${args.length}`) {
    case 'path/1':
      return pathsOf(first, input, scope);
    case 'del/1':
      return [without(input, pathsOf(first, input, scope))];
    case 'pick/1':
      return [pick(input, pathsOf(first, input, scope))];
    case 'delpaths/1':
      return valuesOf<Key[][]>(first, input, scope).map((paths) => without(input, paths));
    case 'getpath/1':
      return valuesOf<Key[]>(first, input, scope).map((path) => valueAt(input, path));
    case 'setpath/2':
      return valuesOf(second, input, scope).flatMap((value) =>
        valuesOf<Key[]>(first, input, scope).map((path) => changeAll(input, [path], () => [value])),
      );
    case 'walk/1':
      return walk(input, first, scope);
  }
  const text = input as string;
  if (name === 'match') return matchesIn(text, args, scope).map(describeMatch);
  if (name === 'capture') return matchesIn(text, args, scope).map(({ groups }) => copyOf(groups));
  return name === 'sub' || name === 'gsub' ? [substitute(text, args, name === 'gsub', scope)] : undefined;
}
