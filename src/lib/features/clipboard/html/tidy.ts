/** Brings the tree of converted Markdown into the shape that a person would have typed. */
import type { Nodes, Parent, PhrasingContent, RootContent } from 'mdast';
import { CJK } from '$lib/markdown/bare-links';

type Mark = 'strong' | 'emphasis' | 'delete';

/** A node that is not a mark, with the marks around it. */
interface Piece {
  node: PhrasingContent;
  marks: Mark[];
}

const BREAK: Piece = { node: { type: 'break' }, marks: [] };
const SIGN = /[\p{P}\p{S}]/u;
/** A sign, or what joins signs into an emoji. */
const PART_OF_SIGN = /[\p{P}\p{S}\p{Variation_Selector}\p{Join_Control}]/u;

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
      const children = marked(trimmed(pieces));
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
      // Of two that are as long, italics go outside, as `***` is read.
      .sort((a, b) => b.end - a.end || Number(b.mark === 'emphasis') - Number(a.mark === 'emphasis'));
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

/** The character at one end of a piece as it is written. Anything but text has a sign there. */
function endOfPiece({ node }: Piece, end: 0 | -1): string {
  return node.type === 'text'
    ? ([...(end ? node.value.slice(-2) : node.value.slice(0, 2))].at(end) ?? '')
    : '.';
}

/** Markdown takes no mark between a letter and a sign, as in `**Note:**text`, so such signs move out of the mark. */
function withFreeEnd(piece: Piece, neighbour: Piece | undefined, end: 0 | -1): Piece[] {
  if (!neighbour || piece.marks.length === 0 || isSpace(neighbour)) return [piece];
  const [inner, outer] = [endOfPiece(piece, end), endOfPiece(neighbour, end ? 0 : -1)];
  // Beside Chinese, Japanese and Korean, Easel takes a doubled mark anywhere.
  const isStuck = (mark: Mark): boolean =>
    !neighbour.marks.includes(mark) && (mark === 'emphasis' || !CJK.test(inner + outer));
  const stuck = SIGN.test(inner) && !SIGN.test(outer) ? piece.marks.filter(isStuck) : [];
  if (stuck.length === 0) return [piece];
  const { node } = piece;
  const marks = piece.marks.filter((mark) => !stuck.includes(mark));
  if (node.type === 'link') {
    const children = marked(node.children.flatMap((child) => piecesOf(child, stuck)));
    return [{ node: { ...node, children }, marks }];
  }
  if (node.type !== 'text') return [{ node, marks }];
  const characters = [...node.value];
  const isKept = (character: string): boolean => !PART_OF_SIGN.test(character);
  const at = end ? characters.findLastIndex(isKept) + 1 : [...characters, 'a'].findIndex(isKept);
  return [characters.slice(0, at), characters.slice(at)].flatMap((part, index) =>
    piecesOf({ type: 'text', value: part.join('') }, index === -end ? marks : piece.marks),
  );
}

function marked(pieces: Piece[]): PhrasingContent[] {
  const opened = pieces.flatMap((piece, at) => withFreeEnd(piece, pieces[at - 1], 0));
  return joined(opened.flatMap((piece, at) => withFreeEnd(piece, opened[at + 1], -1)));
}

/** The content of any nodes on one line of Markdown, as a table's cell needs it. */
export function asOneLine(
  nodes: Nodes[],
  lineBreak: PhrasingContent = { type: 'html', value: '<br>' },
): PhrasingContent[] {
  const pieces = trimmed(nodes.flatMap((node) => piecesOf(node, [])));
  return marked(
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
    .map((pieces) => ({ type: 'paragraph' as const, children: marked(trimmed(pieces)) }))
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
