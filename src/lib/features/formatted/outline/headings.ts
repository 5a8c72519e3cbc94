import type { Text } from '@codemirror/state';
import type { Tree } from '@lezer/common';
import { parseMarkdown } from '$lib/markdown/parse';
import { plainText } from '$lib/markdown/words';
import { withoutReferences } from './words';

export interface Heading {
  level: number;
  /** Its words, without marks. */
  title: string;
  from: number;
  /** The end of its first line. */
  to: number;
}

function titleOf(source: string): string {
  const [block] = parseMarkdown(withoutReferences(source));
  return block && 'children' in block ? plainText(block.children).replace(/\s+/g, ' ').trim() : '';
}

/** The headings that have words, in order. */
export function headingsOf(doc: Text, tree: Tree): Heading[] {
  const headings: Heading[] = [];
  tree.iterate({
    enter({ name, from, to, type }) {
      const level = Number(/^(?:ATX|Setext)Heading(\d)$/.exec(name)?.[1]);
      const title = level && titleOf(doc.sliceString(from, to));
      if (title) headings.push({ level, title, from, to: doc.lineAt(from).to });
      return type.is('BlockContext') && name !== 'Table';
    },
  });
  return headings;
}
