import type { Block, Inline } from '$lib/markdown/nodes';
import { parseExtracted } from '$lib/markdown/parse';
import { writeDrawing } from '$lib/workspace/formats/office/docx/drawings';
import { descendants, integerOf, type XmlElement } from '$lib/workspace/formats/office/xml';
import { BREAK, plain, type Part, type Piece } from './model';
import type { Reading } from './reading';

/** The reader's address for a picture, which the parser would not take for a file. */
const PICTURE = /\]\(#picture=(\d+)\)/g;
/** The reader's brackets around a whole drawing, such as `[SmartArt: …]`. */
const LABELLED = /^\[(?:SmartArt|WordArt|Description|Text on the chart):\s([^]*?)\s?\]$(?=\n\n|(?![^]))/gm;

function piecesOf(nodes: Inline[], link?: string): Piece[] {
  return nodes.flatMap((node): Piece | Piece[] => {
    if ('children' in node) return piecesOf(node.children, node.kind === 'link' ? node.url : link);
    if (node.kind === 'file-image')
      return { kind: 'picture', text: node.alt, picture: Number(node.path), link };
    if (node.kind === 'math') return { kind: 'math', text: node.tex };
    if (!('text' in node)) return node.kind === 'break' ? BREAK : [];
    return node.text.split(/(\n)/).map((text) => (text === '\n' ? BREAK : { ...plain(text), link }));
  });
}

function partsOf(blocks: Block[]): Part[] {
  return blocks.flatMap((block): Part | Part[] => {
    if ('children' in block) return { kind: 'paragraph', pieces: piecesOf(block.children) };
    if ('blocks' in block) return partsOf(block.blocks);
    if (block.kind === 'list')
      return block.items.map(({ blocks }, index) => {
        const number = block.start === undefined ? undefined : block.start + index;
        return { kind: 'item', number, parts: partsOf(blocks) };
      });
    if (block.kind === 'table')
      return {
        kind: 'table',
        align: [],
        rows: [block.header, ...block.rows].map((row) => row.map((cell) => piecesOf(cell))),
      };
    if (block.kind === 'rule') return block;
    const pieces = piecesOf([
      block.kind === 'math' ? block : { kind: 'text', text: 'code' in block ? block.code : block.text },
    ]);
    return { kind: 'paragraph', pieces };
  });
}

/** A picture keeps its place in the sentence, as `pieces`. Anything larger follows the paragraph, as `parts`. */
export function readDrawing(
  drawing: XmlElement,
  { story, losses }: Reading,
  readParts: (content: XmlElement) => Part[],
): { pieces: Piece[]; parts: Part[] } {
  const boxes: Part[] = [];
  const markdown = writeDrawing(drawing, story.source, (content) => {
    const parts = readParts(content);
    if (parts.length > 0) boxes.push({ kind: 'quote', parts });
    return '';
  });
  if (boxes.length > 0) losses.add('textBox');
  if (/^\[Chart:/m.test(markdown)) losses.add('chart');
  if (/^\[SmartArt:/m.test(markdown)) losses.add('smartArt');
  if (
    descendants(drawing, 'srcRect').some(({ attributes }) =>
      Object.values(attributes).some((edge) => (integerOf(edge) ?? 0) > 0),
    )
  )
    losses.add('cropped');

  const parts = partsOf(parseExtracted(markdown.replace(PICTURE, ']($1)').replace(LABELLED, '$1')));
  const [first] = parts;
  const isInLine =
    parts.length === 1 && first?.kind === 'paragraph' && /^(\[?!\[|\[Not shown)/.test(markdown);
  return isInLine ? { pieces: first.pieces, parts: boxes } : { pieces: [], parts: [...parts, ...boxes] };
}
