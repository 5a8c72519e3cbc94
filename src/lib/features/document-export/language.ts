import { francAll } from 'franc';
import type { Block, Inline } from '$lib/markdown/nodes';
import { childNodesOf } from '$lib/markdown/words';
import type { PreparedDocument } from './document';

/** In characters. A shorter text is easily mistaken, and in a longer one all languages score nearly alike. */
const SAMPLE = { least: 120, most: 400 };
/** The user's language wins if it scores this well, since related languages score alike. The best scores 1. */
const CLOSE_SCORE = 0.98;

function proseOf(nodes: (Block | Inline)[]): string {
  let prose = '';
  for (const node of nodes) {
    if (prose.length >= SAMPLE.most) break;
    prose += node.kind === 'text' ? node.text : ` ${proseOf(childNodesOf(node))}`;
  }
  return prose;
}

/** The language that a document is written in, such as `de`. If it is the user's, or in doubt, this is their locale. */
export function languageOf({ blocks, locale }: PreparedDocument): string {
  const scores = francAll(proseOf(blocks).slice(0, SAMPLE.most), { minLength: SAMPLE.least })
    .map(([code, score]) => ({ language: new Intl.Locale(code).language, score }))
    // A language without a code of two letters is seldom meant, and Word has no dictionary for it.
    .filter(({ language }) => language?.length === 2);
  const { language: own } = new Intl.Locale(locale);
  const isOwn = scores.some(({ language, score }) => language === own && score >= CLOSE_SCORE);
  return isOwn ? locale : (scores[0]?.language ?? locale);
}
