/** Brings the tree of converted Markdown into the shape that a person would have typed. */
import type { Nodes, Parent, PhrasingContent, RootContent } from 'mdast';

type Mark = 'strong' | 'emphasis' | 'delete';

/** A node that is not a mark, with the marks around it. */
interface Piece {
  node: PhrasingContent;
  marks: Mark[];
}

const BREAK: Piece = { node: { type: 'break' }, marks: [] };

const isSpace = ({ node }: Piece): boolean =>
  node.type === 'break' || (node.type === 'text' && !node.value.trim());
const textPiece = (value: string, marks: Mark[] = []): Piece => ({ node: { type: 'text', value }, marks });

/** Blocks become lines, since a cell or a heading holds no blocks. The spaces at the ends of a text are pieces of their own. */
function piecesOf(node: Nodes, marks: Mark[]): Piece[] {
  const inside = (parent: Parent, around = marks): Piece[] =>
    parent.children.flatMap((child) => piecesOf(child, around));
  switch (node.type) {
    case 'strong':
    case 'emphasis':
    case 'delete':
      return inside(node, [...marks, node.type]);
    case 'text': {
      const { value } = node;
      const [start, end] = [value.length - value.trimStart().length, value.trimEnd().length];
      const parts = end === 0 ? [value] : [value.slice(0, start), value.slice(start, end), value.slice(end)];
      return parts.filter(Boolean).map((part) => textPiece(part, marks));
    }
    case 'link': {
      const pieces = inside(node, []);
      const children = joined(trimmed(pieces));
      if (children.length === 0) return [];
      const edge = (piece?: Piece): Piece[] => (piece && isSpace(piece) ? [textPiece(' ', marks)] : []);
      return [...edge(pieces[0]), { node: { ...node, children }, marks }, ...edge(pieces.at(-1))];
    }
    case 'code':
      return node.value
        .split('\n')
        .flatMap((value) => [BREAK, ...piecesOf({ type: 'inlineCode', value }, marks)]);
    case 'inlineCode':
      return [node.value.trim() ? { node, marks } : textPiece(' ', marks)];
    case 'list':
      return node.children.flatMap((item, index) => [
        BREAK,
        textPiece(node.ordered ? `${(node.start ?? 1) + index}. ` : '• '),
        ...trimmed(inside(item)),
        BREAK,
      ]);
    case 'tableCell':
      return [...trimmed(inside(node)), textPiece(' ')];
    case 'thematicBreak':
      return [BREAK];
    default:
      return 'children' in node
        ? [BREAK, ...inside(node), BREAK]
        : [{ node: node as PhrasingContent, marks }];
  }
}

/** Without space at either end, and with one space or line break in the place of several. */
function trimmed(pieces: Piece[]): Piece[] {
  const kept: Piece[] = [];
  for (const piece of pieces) {
    const last = kept.at(-1);
    if (!isSpace(piece) || (last && !isSpace(last))) kept.push(piece);
    else if (last && piece.node.type === 'break') kept[kept.length - 1] = piece;
  }
  return kept.slice(0, kept.findLastIndex((piece) => !isSpace(piece)) + 1);
}

/** Puts the marks back, each around as long a run as it can take. A mark may not begin or end with a space. */
function joined(pieces: Piece[]): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  for (let at = 0, piece; (piece = pieces[at]);) {
    const endOf = (mark: Mark): number => {
      let end = at;
      for (
        let next = at, each;
        (each = pieces[next]) && (each.marks.includes(mark) || (each.node.type === 'text' && isSpace(each)));
        next++
      )
        if (!isSpace(each)) end = next + 1;
      return end;
    };
    const [longest] = (isSpace(piece) ? [] : piece.marks)
      .map((mark) => ({ mark, end: endOf(mark) }))
      .sort((a, b) => b.end - a.end);
    const last = nodes.at(-1);
    const { node } = piece;
    if (longest) {
      const { mark, end } = longest;
      const run = pieces
        .slice(at, end)
        .map((each) => ({ ...each, marks: each.marks.filter((other) => other !== mark) }));
      nodes.push({ type: mark, children: joined(run) });
    } else if ((node.type === 'text' || node.type === 'inlineCode') && last?.type === node.type)
      last.value += node.value;
    else nodes.push({ ...node });
    at = longest?.end ?? at + 1;
  }
  return nodes;
}

/** The content of any nodes on one line of Markdown, as a table's cell needs it. */
export function asOneLine(
  nodes: Nodes[],
  lineBreak: PhrasingContent = { type: 'html', value: '<br>' },
): PhrasingContent[] {
  const pieces = trimmed(nodes.flatMap((node) => piecesOf(node, [])));
  return joined(
    pieces.map((piece) => (piece.node.type === 'break' ? { node: lineBreak, marks: [] } : piece)),
  );
}

/** Many pages part their paragraphs with two line breaks. */
function paragraphsOf(children: PhrasingContent[]): RootContent[] {
  const paragraphs: Piece[][] = [[]];
  let breaks = 0;
  for (const piece of children.flatMap((child) => piecesOf(child, []))) {
    breaks = piece.node.type === 'break' ? breaks + 1 : isSpace(piece) ? breaks : 0;
    if (breaks === 2) paragraphs.push([]);
    paragraphs.at(-1)?.push(piece);
  }
  return paragraphs
    .map((pieces) => ({ type: 'paragraph' as const, children: joined(trimmed(pieces)) }))
    .filter((paragraph) => paragraph.children.length > 0);
}

/** Drops what is empty, and makes lists tight. */
export function tidyBlocks(blocks: RootContent[]): RootContent[] {
  return blocks.flatMap((block): RootContent | RootContent[] => {
    if (block.type === 'paragraph') return paragraphsOf(block.children);
    if (block.type === 'code') return block.value.trim() ? block : [];
    if (block.type === 'heading') block.children = asOneLine(block.children, { type: 'text', value: ' ' });
    else if (block.type === 'table') {
      for (const cell of block.children.flatMap((row) => row.children))
        cell.children = asOneLine(cell.children);
    } else if ('children' in block) (block as Parent).children = tidyBlocks(block.children);
    if (block.type === 'listItem')
      block.spread = block.children.slice(1).some((child) => !canFollowDirectly(child));
    if (block.type === 'list') block.spread = block.children.some((item) => item.spread);
    return 'children' in block && block.children.length === 0 && block.type !== 'footnoteDefinition'
      ? []
      : block;
  });
}

/** Only a list that starts at one can interrupt a paragraph. */
function canFollowDirectly(block: RootContent): boolean {
  return block.type === 'list' && (block.start ?? 1) === 1;
}
