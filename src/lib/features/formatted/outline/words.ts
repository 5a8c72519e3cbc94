/** Counts the words that a reader sees. Marks, addresses, formulas and diagrams are left out. */
import type { Block, Inline } from '$lib/markdown/nodes';
import { parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf } from '$lib/markdown/words';

/** As in word processors, each Chinese or Japanese character is a word. */
const CHARACTER_WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/gu;
/** These scripts have words but no spaces. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const SEPARATOR = /[\s|—\u3001\u3002\uff0c]+/;
const WORD = /[\p{L}\p{N}]/u;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** Drops the labels of footnotes and of links, whose definitions a part of a document may lack. */
export function withoutReferences(source: string): string {
  return source.replace(/\[\^[^\s[\]]{1,100}\]:? ?/g, ' ').replace(/\]\[[^[\]\n]{0,100}\]/g, '](#)');
}

function visibleText(node: Block | Inline): string {
  if ('code' in node) return node.language === 'mermaid' ? '' : node.code;
  if ('text' in node) return node.text;
  if ('children' in node) return node.children.map(visibleText).join('');
  if (node.kind === 'table')
    return [node.header, ...node.rows]
      .flatMap((row) => row.map((cell) => cell.map(visibleText).join('')))
      .join(' ');
  return ` ${childNodesOf(node).map(visibleText).join(' ')}`;
}

export function countWords(source: string): number {
  const text = parseMarkdown(withoutReferences(source)).map(visibleText).join(' ');
  let count = 0;
  for (const token of text.replace(CHARACTER_WORD, ' $& ').split(SEPARATOR)) {
    if (!UNSPACED.test(token)) count += Number(WORD.test(token));
    else for (const { isWordLike } of segmenter.segment(token)) count += Number(isWordLike);
  }
  return count;
}
