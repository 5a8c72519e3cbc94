import { ParseError, parseTOML, type AST } from 'toml-eslint-parser';
import {
  checkDepth,
  checkNesting,
  COMMENTS_DROPPED,
  DataError,
  decimal,
  emptyMap,
  nonfinite,
  type DataNode,
  type DataValue,
  type MapNode,
  type Note,
} from './tree';

export function read(text: string, note: Note): DataNode {
  const program = parse(text);
  if (program.comments.length > 0) note(COMMENTS_DROPPED);
  const root = emptyMap(1);
  for (const item of program.body[0].body) {
    if (item.type === 'TOMLKeyValue') assign(root, item);
    else {
      const table = descend(root, item.resolvedKey, item.loc.start.line);
      for (const pair of item.body) assign(table, pair);
    }
  }
  return checkNesting(root);
}

/** A string, a comment, a bracket or the end of a line. A string that is not closed ends with its line or the text. */
const TOKEN =
  /"""(?:\\[^]|[^\\])*?(?:"{3,5}|\\?$)|'''[^]*?(?:'{3,5}|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#.*|[[\]{}\n]/g;

/** The parser recurses, and cannot be stopped on the way, so the brackets are counted first. */
function checkBrackets(text: string): void {
  let [depth, line] = [0, 1];
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === '[' || token === '{') checkDepth(++depth, line);
    else if (token === ']' || token === '}') depth--;
    else line += token.split('\n').length - 1;
  }
}

function parse(text: string): AST.TOMLProgram {
  checkBrackets(text);
  try {
    return parseTOML(text, { tomlVersion: '1.1' });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new DataError(error.lineNumber, `This is not valid TOML: ${error.message}.`);
  }
}

/** Finds or makes the table at `path`, where a number is a place in an array of tables. The parser has ruled out clashes. */
function descend(from: MapNode, path: (string | number)[], line: number): MapNode {
  let node: DataNode = from;
  for (const [index, step] of path.entries()) {
    const fresh: DataNode =
      typeof path[index + 1] === 'number' ? { kind: 'list', items: [], line } : emptyMap(line);
    if (node.kind === 'list') node = node.items[Number(step)] ??= fresh;
    else if (node.kind === 'map') {
      const child: DataNode = node.entries.get(String(step)) ?? fresh;
      node.entries.set(String(step), child);
      node = child;
    }
  }
  return node as MapNode;
}

function assign(table: MapNode, pair: AST.TOMLKeyValue): void {
  const path = pair.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value));
  const name = path.pop() ?? '';
  descend(table, path, pair.loc.start.line).entries.set(name, readValue(pair.value));
}

function readValue(source: AST.TOMLContentNode): DataNode {
  const { line } = source.loc.start;
  if (source.type === 'TOMLValue') return { ...readScalar(source), line };
  if (source.type === 'TOMLArray') return { kind: 'list', items: source.elements.map(readValue), line };
  const table = emptyMap(line);
  for (const pair of source.body) assign(table, pair);
  return table;
}

function readScalar(source: AST.TOMLValue): DataValue {
  switch (source.kind) {
    case 'string':
    case 'boolean':
      return { kind: source.kind, text: String(source.value) };
    case 'integer':
      return { kind: 'number', text: source.number === '-0' ? '-0' : String(source.bigint) };
    case 'float':
      return /\d/.test(source.number)
        ? { kind: 'number', text: decimal(source.number) }
        : nonfinite(source.value);
    default:
      return { kind: 'date', text: source.datetime };
  }
}

export function write(root: DataNode): string {
  if (root.kind !== 'map')
    throw new DataError(root.line, 'TOML needs named values at the top. Put this data under a key first.');
  return `${sections(root, '', '').join('\n\n')}\n`;
}

function sections(table: MapNode, path: string, header: string): string[] {
  const lines = header ? [header] : [];
  const nested: string[][] = [];
  for (const [key, value] of table.entries) {
    const inner = path ? `${path}.${serialiseKey(key)}` : serialiseKey(key);
    if (value.kind === 'map') nested.push(sections(value, inner, `[${inner}]`));
    else if (
      value.kind === 'list' &&
      value.items.length > 0 &&
      value.items.every((item) => item.kind === 'map')
    )
      for (const item of value.items) nested.push(sections(item, inner, `[[${inner}]]`));
    else lines.push(`${serialiseKey(key)} = ${serialise(value)}`);
  }
  return [lines.join('\n'), ...nested.flat()].filter(Boolean);
}

function serialise(node: DataNode): string {
  switch (node.kind) {
    case 'map':
      return `{ ${[...node.entries].map(([key, value]) => `${serialiseKey(key)} = ${serialise(value)}`).join(', ')} }`;
    case 'list':
      return `[${node.items.map(serialise).join(', ')}]`;
    case 'string':
      return quote(node.text);
    case 'null':
      throw new DataError(node.line, 'TOML has no null. Remove this value or give it one.');
    default:
      if (/^-?\d+$/.test(node.text) && BigInt.asIntN(64, BigInt(node.text)) !== BigInt(node.text))
        throw new DataError(node.line, `${node.text} is too large for TOML, whose integers have 64 bits.`);
      return node.text;
  }
}

function serialiseKey(key: string): string {
  return /^[\w-]+$/.test(key) ? key : quote(key);
}

function quote(text: string): string {
  return JSON.stringify(text).replaceAll('\x7f', '\\u007f');
}
