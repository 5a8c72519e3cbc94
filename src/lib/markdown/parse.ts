import { toBlocks } from './convert';
import { lex } from './lexer';
import type { Block, CodeBlock } from './nodes';

export function normaliseLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Parses a finished text. */
export function parseMarkdown(text: string): Block[] {
  try {
    return toBlocks(lex(normaliseLineEnds(text), false).tokens.map(({ token }) => token));
  } catch {
    // Thousands of nested quotes overflow the lexer's stack. The text must still be readable.
    return [{ kind: 'source', text }];
  }
}

function fencedIn(blocks: Block[]): CodeBlock[] {
  return blocks.flatMap((block) => {
    if (block.kind === 'quote') return fencedIn(block.blocks);
    if (block.kind === 'list') return block.items.flatMap((item) => fencedIn(item.blocks));
    return block.kind === 'code' && block.fence !== 'none' ? block : [];
  });
}

/** The fenced code blocks of a text, in order, with those inside lists and quotes. */
export function listCodeBlocks(text: string): CodeBlock[] {
  return fencedIn(parseMarkdown(text));
}
