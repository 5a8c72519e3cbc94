import { excerpt } from '$lib/base/text';
import { splitFrontMatter } from '$lib/markdown/front-matter';
import type { Block } from '$lib/markdown/nodes';
import { normaliseLineEnds, parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf, plainText } from '$lib/markdown/words';

const READ_LENGTH = 3000;
const WORDS_LENGTH = 160;

function firstWords(block: Block): string {
  if (block.kind === 'paragraph') return plainText(block.children).trim();
  if (block.kind !== 'list' && block.kind !== 'quote') return '';
  return (childNodesOf(block) as Block[]).map(firstWords).join(' · ');
}

/** The heading that a text begins with, if any, and the start of its first paragraph. */
export function openingOf(text: string): { heading: string; words: string } {
  const blocks = parseMarkdown(splitFrontMatter(normaliseLineEnds(text.slice(0, READ_LENGTH))).body);
  return {
    heading: blocks[0]?.kind === 'heading' ? plainText(blocks[0].children) : '',
    words: excerpt(blocks.map(firstWords).find(Boolean) ?? '', WORDS_LENGTH),
  };
}
