import { splitFrontMatter } from '$lib/markdown/front-matter';
import { normaliseLineEnds } from '$lib/markdown/parse';

/** A footnote or the address of a link, with the lines that are indented under it. */
const DEFINITION = /^(\[[^[\]\n]{1,100}\]):.*(?:\n+(?: {2}|\t).*)*/gm;

/** A part of a text, with the definitions that it needs from the rest and without front matter. */
export function standingAlone(part: string, whole: string): string {
  const { body } = splitFrontMatter(normaliseLineEnds(part));
  const mentioned = new Set(body.toLowerCase().match(/\[[^[\]\n]{1,100}\]/g));
  for (const [, label = ''] of body.matchAll(DEFINITION)) mentioned.delete(label.toLowerCase());
  const needed = [...normaliseLineEnds(whole).matchAll(DEFINITION)]
    .filter(([, label = '']) => mentioned.has(label.toLowerCase()))
    .map(([definition]) => definition);
  return [body, ...needed].join('\n\n');
}
