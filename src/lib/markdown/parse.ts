import type { Block, CodeBlock } from './nodes';
import { ParsedText } from './parsed-text';

export function normaliseLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Parses a finished text. */
export function parseMarkdown(text: string): Block[] {
  return new ParsedText(normaliseLineEnds(text), false).blocks;
}

/** Parses the text of a document, in which only the marks that readers write are markup. */
export function parseExtracted(text: string): Block[] {
  return new ParsedText(normaliseLineEnds(text), false, {}, true).blocks;
}

function fencedIn(blocks: Block[]): CodeBlock[] {
  return blocks.flatMap((block) => {
    if ('blocks' in block) return fencedIn(block.blocks);
    if (block.kind === 'list') return block.items.flatMap((item) => fencedIn(item.blocks));
    return block.kind === 'code' && block.fence !== 'none' ? block : [];
  });
}

/** The fenced code blocks of a text, in order, with those inside lists and quotes. */
export function listCodeBlocks(text: string): CodeBlock[] {
  return fencedIn(parseMarkdown(text));
}
