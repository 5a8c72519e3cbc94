/** Estimates what Markdown costs to render, so that a long text can be rendered a little at a time. */
import type { Block, Inline, ListItem, Row } from '$lib/markdown/nodes';

type Part = Block | Inline | ListItem | Row | Inline[];

/** Laying out this many characters costs about as much as making one element. */
const CHARACTERS_PER_NODE = 100;
/** The weight of a code block's label and buttons. */
const CODE_BLOCK_WEIGHT = 20;
/** The weight of one piece of a long paragraph. */
const PIECE_WEIGHT = 200;
const PIECE_CHARACTERS = (PIECE_WEIGHT * CHARACTERS_PER_NODE) / 4;

const weights = new WeakMap<Part, number>();
const pieces = new WeakMap<Inline[], Inline[][]>();

function childPartsOf(part: Part): Part[] {
  if (Array.isArray(part)) return part;
  if ('children' in part) return part.children;
  if ('blocks' in part) return part.blocks;
  if (part.kind === 'list') return part.items;
  return part.kind === 'table' ? [part.header, ...part.rows] : [];
}

/** A part's weight: about how many DOM elements it takes to show. */
export function weightOf(part: Part | Part[]): number {
  if ('text' in part) return 1 + part.text.length / CHARACTERS_PER_NODE;
  if ('code' in part) return CODE_BLOCK_WEIGHT + part.code.length / CHARACTERS_PER_NODE;
  const known = weights.get(part as Part);
  if (known) return known;
  const weight = childPartsOf(part as Part).reduce((sum, inner) => sum + weightOf(inner), 1);
  weights.set(part as Part, weight);
  return weight;
}

function shorten<T extends Part>(part: T, weight: number): T {
  if ('text' in part) return { ...part, text: part.text.slice(0, weight * CHARACTERS_PER_NODE) };
  if ('children' in part) return { ...part, children: prefixOf(part.children, weight) };
  if ('blocks' in part) return { ...part, blocks: prefixOf(part.blocks, weight) };
  if ('items' in part) return { ...part, items: prefixOf(part.items, weight) };
  if ('rows' in part) return { ...part, rows: prefixOf(part.rows, weight) };
  return part;
}

/** The start of a text, up to about a weight. Parts that are whole keep their identity. */
export function prefixOf<T extends Part>(parts: T[], weight: number): T[] {
  let left = weight;
  for (const [index, part] of parts.entries()) {
    if (weightOf(part) > left) return [...parts.slice(0, index), shorten(part, Math.max(0, left - 1))];
    left -= weightOf(part);
  }
  return parts;
}

/** Cuts after a line end, or else after a space. */
function cutText(text: string): string[] {
  const cuts: string[] = [];
  let rest = text;
  while (rest.length > PIECE_CHARACTERS) {
    const head = rest.slice(0, PIECE_CHARACTERS).replace(/[\ud800-\udbff]$/, '');
    const end = head.lastIndexOf('\n') + 1 || head.lastIndexOf(' ') + 1 || head.length;
    cuts.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...cuts, rest];
}

/** A browser lays out a whole paragraph again for each change to it, so a very long one is shown in pieces. */
export function piecesOf(nodes: Inline[]): Inline[][] {
  if (weightOf(nodes) <= PIECE_WEIGHT) return [nodes];
  const known = pieces.get(nodes);
  if (known) return known;
  const cut: Inline[][] = [];
  let piece: Inline[] = [];
  let weight = 0;
  const endPiece = (): void => {
    cut.push(piece);
    [piece, weight] = [[], 0];
  };
  for (const node of nodes) {
    if (node.kind !== 'text') {
      piece.push(node);
      weight += weightOf(node);
      if (weight > 3 * PIECE_WEIGHT) endPiece();
      continue;
    }
    // A full piece waits a while for a line end, where the cut does not show.
    const end =
      weight > PIECE_WEIGHT
        ? node.text.indexOf('\n') + 1 || (weight > 2 * PIECE_WEIGHT && node.text.indexOf(' ') + 1)
        : 0;
    const texts = end ? [node.text.slice(0, end), ...cutText(node.text.slice(end))] : cutText(node.text);
    for (const [index, text] of texts.entries()) {
      if (index > 0) endPiece();
      piece.push({ kind: 'text', text });
      weight += weightOf({ kind: 'text', text });
    }
  }
  endPiece();
  pieces.set(nodes, cut);
  return cut;
}
