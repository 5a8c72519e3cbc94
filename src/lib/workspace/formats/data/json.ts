import { printParseErrorCode, visit } from 'jsonc-parser';
import {
  addEntry,
  checkDepth,
  COMMENTS_DROPPED,
  DataError,
  emptyMap,
  type DataNode,
  type Note,
} from './tree';

export function read(text: string, note: Note): DataNode {
  const open: DataNode[] = [];
  let root: DataNode | undefined;
  let key = { name: '', line: 1 };

  function add(node: DataNode): DataNode {
    const parent = open.at(-1);
    if (parent?.kind === 'map') addEntry(parent, key.name, Object.assign(node, { line: key.line }));
    else if (parent?.kind === 'list') parent.items.push(node);
    else root = node;
    return node;
  }

  function begin(node: DataNode): void {
    checkDepth(open.push(add(node)), node.line);
  }

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin(emptyMap(line + 1)),
      onArrayBegin: (_offset, _length, line) => begin({ kind: 'list', items: [], line: line + 1 }),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty: (name, _offset, _length, line) => (key = { name, line: line + 1 }),
      onLiteralValue(value: unknown, offset, length, line) {
        if (typeof value === 'string') return add({ kind: 'string', text: value, line: line + 1 });
        const kind = value === null ? 'null' : typeof value === 'boolean' ? 'boolean' : 'number';
        add({ kind, text: text.slice(offset, offset + length), line: line + 1 });
      },
      onComment: () => note(COMMENTS_DROPPED),
      onError(code, _offset, _length, line) {
        const words = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        throw new DataError(line + 1, `This is not valid JSON: ${words.toLowerCase()}.`);
      },
    },
    { allowTrailingComma: true },
  );
  if (!root) throw new DataError(1, 'There is no data.');
  return root;
}

export function write(root: DataNode, note: Note): string {
  function block(open: string, lines: string[], close: string, indent: string): string {
    if (lines.length === 0) return open + close;
    return `${open}\n${lines.map((line) => `${indent}  ${line}`).join(',\n')}\n${indent}${close}`;
  }

  function serialise(node: DataNode, indent: string): string {
    const inner = (child: DataNode): string => serialise(child, `${indent}  `);
    switch (node.kind) {
      case 'map': {
        const lines = [...node.entries].map(([key, value]) => `${JSON.stringify(key)}: ${inner(value)}`);
        return block('{', lines, '}', indent);
      }
      case 'list':
        return block('[', node.items.map(inner), ']', indent);
      case 'nonfinite':
        throw new DataError(node.line, `JSON has no way to write the number ${node.text}.`);
      case 'date':
        note('JSON has no dates, so they became text.');
        return JSON.stringify(node.text);
      case 'string':
        return JSON.stringify(node.text);
      default:
        return node.text;
    }
  }

  return `${serialise(root, '')}\n`;
}
