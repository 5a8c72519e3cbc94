/** Reads, sets and deletes by `jq`'s paths. The values given are never changed. */
import { isObject } from '$lib/domain/json';
import { checkJsonIndex, refuseJson } from './values';

interface Slice {
  start: number | null;
  end: number | null;
}

export type Key = string | number | Slice;

/** Setting an index fills the array up to it. */
const MAX_INDEX = 10_000_000;

/** With no prototype, so that any key is just a key. */
export function copyOf(object: unknown): Record<string, unknown> {
  return Object.assign(Object.create(null) as Record<string, unknown>, object);
}

function indexIn({ length }: unknown[], index: number): number {
  return Math.floor(index < 0 ? length + index : index);
}

function rangeIn(array: unknown[], { start, end }: Slice): [number, number] {
  const bound = (index: number): number => Math.min(Math.max(indexIn(array, index), 0), array.length);
  const from = bound(start ?? 0);
  return [from, Math.max(from, bound(end ?? array.length))];
}

function childOf(value: unknown, key: Key): unknown {
  if (value === null) return null;
  if (Array.isArray(value) && isObject(key)) return value.slice(...rangeIn(value, key as Slice));
  checkJsonIndex(value, key);
  if (Array.isArray(value)) return value[indexIn(value, key as number)] ?? null;
  return Object.hasOwn(value as object, key as string)
    ? (value as Record<string, unknown>)[key as string]
    : null;
}

export function valueAt(value: unknown, path: Key[]): unknown {
  return path.reduce(childOf, value);
}

/** Many changes to one value. Each array or object is copied once, however many of them fall inside it. */
export class Edit {
  readonly #copies = new Set<unknown>();

  constructor(public value: unknown) {}

  read(path: Key[]): unknown {
    const value = valueAt(this.value, path);
    // Whoever is given a copy may keep it, so it must not change again.
    if (this.#copies.has(value) || isObject(path.at(-1))) this.#copies.clear();
    return value;
  }

  set(path: Key[], value: unknown): void {
    this.value = this.#with(this.value, path, value);
  }

  #with(parent: unknown, [key, ...rest]: Key[], value: unknown): unknown {
    if (key === undefined) return value;
    const child = this.#with(childOf(parent, key), rest, value);
    const isOwn = this.#copies.has(parent);
    if (typeof key === 'string') {
      const object = isOwn ? (parent as Record<string, unknown>) : copyOf(parent);
      object[key] = child;
      this.#copies.add(object);
      return object;
    }
    const array = isOwn ? (parent as unknown[]) : [...((parent ?? []) as unknown[])];
    if (typeof key !== 'number') {
      if (!Array.isArray(child)) refuseJson('put in place of a slice', child);
      const [from, to] = rangeIn(array, key);
      return array.slice(0, from).concat(child, array.slice(to));
    }
    const index = indexIn(array, key);
    if (!(index >= 0 && index <= MAX_INDEX)) throw new Error(`the array index ${key} is out of bounds`);
    while (array.length < index) array.push(null);
    array[index] = child;
    this.#copies.add(array);
    return array;
  }
}

/** All paths are read in the value as given, so deleting an item does not move those after it. */
export function without(value: unknown, paths: Key[][]): unknown {
  if (paths.length === 0) return value;
  if (value === null || paths.some(({ length }) => length === 0)) return null;
  const inside = new Map<string | number, Key[][]>();
  const add = (key: string | number, rest: Key[]): void => {
    if (!inside.get(key)?.push(rest)) inside.set(key, [rest]);
  };
  for (const [key, ...rest] of paths as [Key, ...Key[]][]) {
    childOf(value, key);
    if (typeof key === 'string') add(key, rest);
    else if (typeof key === 'number') add(indexIn(value as unknown[], key), rest);
    else if (rest.length > 0) throw new Error('deleting inside a slice is not supported');
    else for (let [at, end] = rangeIn(value as unknown[], key); at < end; at++) add(at, rest);
  }
  const entries: [string | number, unknown][] = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(value as object);
  const kept = entries
    .filter(([key]) => !inside.get(key)?.some(({ length }) => length === 0))
    .map(([key, item]) => [key, without(item, inside.get(key) ?? [])] as const);
  return Array.isArray(value) ? kept.map(([, item]) => item) : copyOf(Object.fromEntries(kept));
}
