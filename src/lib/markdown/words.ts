import type { Block, Inline } from './nodes';

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
/** A direction is judged from this many characters, so that it costs the same for any block. */
const SAMPLE = 300;

export function plainText(nodes: Inline[]): string {
  return nodes
    .map((node) => {
      if ('children' in node) return plainText(node.children);
      if ('text' in node) return node.text;
      return node.kind === 'math' ? node.tex : '';
    })
    .join('');
}

/** Names the headings of one document as GitHub does, where a repeated name gains a number. */
export class Slugs {
  readonly #counts = new Map<string, number>();

  next(heading: string): string {
    const slug = heading
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    const count = this.#counts.get(slug) ?? 0;
    this.#counts.set(slug, count + 1);
    return count ? `${slug}-${count}` : slug;
  }
}

/** The nodes directly inside another. */
export function childNodesOf(node: Block | Inline): (Block | Inline)[] {
  if ('children' in node) return node.children;
  if ('blocks' in node) return node.blocks;
  if (node.kind === 'list') return node.items.flatMap((item) => item.blocks);
  return node.kind === 'table' ? [node.header, ...node.rows].flat(2) : [];
}

function sampleOf(nodes: (Block | Inline)[]): string {
  let sample = '';
  for (const node of nodes) {
    if (sample.length >= SAMPLE) break;
    if (node.kind === 'text') sample += node.text.slice(0, SAMPLE);
    else if (node.kind === 'list')
      sample += sampleOf(childNodesOf({ ...node, items: node.items.slice(0, 8) }));
    else if (node.kind === 'table')
      sample += sampleOf(childNodesOf({ ...node, rows: node.rows.slice(0, 4) }));
    else if (node.kind !== 'link') sample += sampleOf(childNodesOf(node));
    sample += ' ';
  }
  return sample;
}

/**
 * The writing direction of most of a block's words, apart from code, formulas and links. A browser's `dir="auto"`
 * goes by the first letter, which in Arabic or Hebrew often belongs to an English term, and it ignores list items.
 */
export function directionOf(block: Block): 'ltr' | 'rtl' | undefined {
  const words = sampleOf([block]).match(/\p{L}[\p{L}\p{M}]*/gu);
  if (!words) return undefined;
  return words.filter((word) => RIGHT_TO_LEFT.test(word)).length * 2 >= words.length ? 'rtl' : 'ltr';
}
