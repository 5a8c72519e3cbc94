/*
 * The form that every data format is read into and written from. Unlike plain JavaScript values it keeps
 * each digit of a number, the order of keys, and the line that a value came from.
 */

export type DataValue =
  | { kind: 'map'; entries: Map<string, DataNode> }
  | { kind: 'list'; items: DataNode[] }
  /** `text` is in JSON's syntax, except that a string is unquoted, a date is RFC 3339, and `nonfinite` is `inf`, `-inf` or `nan`. */
  | { kind: 'string' | 'number' | 'nonfinite' | 'boolean' | 'null' | 'date'; text: string };

export type DataNode = DataValue & { line: number };
export type ScalarNode = Extract<DataNode, { text: string }>;
export type MapNode = DataNode & { kind: 'map' };

/** Tells the user of something that a conversion could not carry over. */
export type Note = (message: string) => void;

/** The first and the last line of a selection, counted from 1. */
export type Lines = [first: number, last: number];

export interface Codec {
  /** Only a table is given `lines`. It keeps its header, and the rows that those touch. */
  read(text: string, note: Note, lines?: Lines): DataNode;
  write(root: DataNode, note: Note): string;
}

/** Bad syntax, or a value that the target format cannot hold. */
export class DataError extends Error {
  constructor(
    readonly line: number,
    readonly reason: string,
  ) {
    super(`Line ${line}: ${reason}`);
  }
}

/** Parsers, writers and the validator all recurse, and this keeps them within the stack. */
const MAX_DEPTH = 200;

/** `depth` counts the lists and maps that are open, from 1. */
export function checkDepth(depth: number, line: number): void {
  if (depth > MAX_DEPTH)
    throw new DataError(line, `The data is nested deeper than the limit of ${MAX_DEPTH} levels.`);
}

/** Checks a whole tree, since YAML's aliases and TOML's dotted keys nest data deeper than their syntax does. */
export function checkNesting(node: DataNode, depth = 1): DataNode {
  if ('text' in node) return node;
  checkDepth(depth, node.line);
  for (const inner of node.kind === 'map' ? node.entries.values() : node.items)
    checkNesting(inner, depth + 1);
  return node;
}

export const COMMENTS_DROPPED = 'Comments were left out.';

export function emptyMap(line: number): MapNode {
  return { kind: 'map', entries: new Map(), line };
}

export function addEntry(map: MapNode, key: string, value: DataNode): void {
  if (map.entries.has(key))
    throw new DataError(value.line, `The key "${key}" appears twice. Remove or rename one.`);
  map.entries.set(key, value);
}

/** Rewrites a decimal literal such as `+.5` or `1.` in JSON's syntax, keeping every digit. */
export function decimal(literal: string): string {
  return literal
    .replaceAll('_', '')
    .replace(/^\+/, '')
    .replace(/^(-?)\./, '$10.')
    .replace(/\.(?!\d)/, '.0');
}

export function nonfinite(value: number): DataValue {
  return { kind: 'nonfinite', text: Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf' };
}
