import {
  Composer,
  CST,
  Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  type Scalar,
  type ScalarTag,
  type YAMLMap,
} from 'yaml';
import {
  addEntry,
  checkDepth,
  checkNesting,
  COMMENTS_DROPPED,
  DataError,
  decimal,
  emptyMap,
  nonfinite,
  type DataNode,
  type DataValue,
  type Note,
} from './tree';

/** Aliases of aliases can describe more data than any memory holds. */
const MAX_ALIASED_VALUES = 200_000;

export function read(text: string, note: Note): DataNode {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const composer = new Composer({ intAsBigInt: true, uniqueKeys: false });
  const documents = composer.compose(parse(text, lineCounter, note));

  const roots = [...documents].map((document) => {
    const [problem] = [...document.errors, ...document.warnings];
    if (problem) throw new DataError(lineAt(problem.pos[0]), `This YAML cannot be read: ${problem.message}.`);
    return readDocument(document.contents, lineAt, note);
  });
  if (!roots[0]) throw new DataError(1, 'There is no data.');
  if (roots.length === 1) return checkNesting(roots[0]);
  note(`The ${roots.length} YAML documents became one list.`);
  return checkNesting({ kind: 'list', items: roots, line: 1 });
}

/** Feeds the parser one token at a time, to stop it before its recursion goes too deep. */
function* parse(text: string, lineCounter: LineCounter, note: Note): Generator<CST.Token> {
  const parser = new Parser(lineCounter.addNewLine);
  lineCounter.addNewLine(0);
  let previous = '';
  for (const token of new Lexer().lex(text)) {
    if (token.startsWith('#') && previous !== CST.SCALAR) note(COMMENTS_DROPPED);
    previous = token;
    yield* parser.next(token);
    // Besides lists and maps, the stack holds the document and perhaps a scalar.
    checkDepth(parser.stack.length - 2, lineCounter.lineStarts.length);
  }
  yield* parser.end();
}

function readDocument(contents: unknown, lineAt: (offset?: number) => number, note: Note): DataNode {
  const anchors = new Map<string, { node: DataNode; size: number }>();
  let values = 0;
  let aliased = 0;

  function readNode(source: unknown, outerLine: number): DataNode {
    if (isAlias(source)) {
      const line = lineAt(source.range?.[0]);
      const anchor = anchors.get(source.source);
      if (!anchor) throw new DataError(line, `The alias *${source.source} names no complete value above it.`);
      values += anchor.size;
      aliased += anchor.size;
      if (aliased > MAX_ALIASED_VALUES) throw new DataError(line, 'The aliases expand to too much data.');
      return { ...anchor.node, line };
    }
    if (!isMap(source) && !isSeq(source) && !isScalar(source))
      return { kind: 'null', text: 'null', line: outerLine };

    const before = values++;
    const line = lineAt(source.range?.[0]);
    const node: DataNode = isMap(source)
      ? readMap(source, line)
      : isSeq(source)
        ? { kind: 'list', items: source.items.map((item) => readNode(item, line)), line }
        : { ...readScalar(source, line, note), line };
    if (source.anchor) anchors.set(source.anchor, { node, size: values - before });
    return node;
  }

  function readMap(source: YAMLMap, line: number): DataNode {
    const map = emptyMap(line);
    const merged: DataNode[] = [];
    for (const pair of source.items) {
      if (isScalar(pair.key) && pair.key.type === 'PLAIN' && pair.key.source === '<<') {
        const value = readNode(pair.value, line);
        merged.push(...(value.kind === 'list' ? value.items : [value]));
        continue;
      }
      const key = readNode(pair.key, line);
      if (!('text' in key)) throw new DataError(key.line, 'Only YAML allows a list or a map as a key.');
      if (key.kind !== 'string') note('Keys that were not text became text.');
      addEntry(map, key.text, { ...readNode(pair.value, key.line), line: key.line });
    }
    for (const base of merged) {
      if (base.kind !== 'map') throw new DataError(base.line, 'Only a map can be merged with <<.');
      for (const [key, value] of base.entries) if (!map.entries.has(key)) map.entries.set(key, value);
    }
    return map;
  }

  return readNode(contents, 1);
}

function readScalar({ value, source = '' }: Scalar, line: number, note: Note): DataValue {
  if (typeof value === 'string') return { kind: 'string', text: value };
  if (typeof value === 'boolean') return { kind: 'boolean', text: String(value) };
  if (value === null) return { kind: 'null', text: 'null' };
  if (value instanceof Date) return { kind: 'string', text: source };
  if (typeof value !== 'number' && typeof value !== 'bigint')
    throw new DataError(line, 'Only YAML can hold this kind of value.');
  if (/^[-+]?0\d/.test(source)) {
    note(`Numbers with a leading zero stayed text, so that they keep it.`);
    return { kind: 'string', text: source };
  }
  if (typeof value === 'bigint') return { kind: 'number', text: source === '-0' ? source : String(value) };
  return /\d/.test(source) ? { kind: 'number', text: decimal(source) } : nonfinite(value);
}

/** A value that is written verbatim, because a JavaScript number would lose digits. */
class Literal {
  constructor(readonly text: string) {}
}

const literalTag: ScalarTag = {
  tag: 'literal',
  default: true,
  identify: (value) => value instanceof Literal,
  resolve: (text) => new Literal(text),
  stringify: ({ value }) => (value as Literal).text,
};

export function write(root: DataNode, note: Note): string {
  function toValue(node: DataNode): unknown {
    if (node.kind === 'map') return new Map([...node.entries].map(([key, value]) => [key, toValue(value)]));
    if (node.kind === 'list') return node.items.map(toValue);
    if (node.kind === 'date') note('YAML has no dates, so they became text.');
    if (node.kind === 'string' || node.kind === 'date') return node.text;
    return new Literal(node.kind === 'nonfinite' ? node.text.replace(/[in]/, '.$&') : node.text);
  }

  // `compat` quotes words such as `no`, which readers of YAML 1.1 would take for booleans.
  const document = new Document(toValue(root), { customTags: [literalTag], compat: 'yaml-1.1' });
  return document.toString({ lineWidth: 0 });
}
