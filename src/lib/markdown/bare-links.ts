import type { StateInline } from 'markdown-it';
import { webAddress } from './addresses';
import type { Inline } from './nodes';
import { matchAt } from './state';

export const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff00-\uffef]/u;

/** Ends an address: a space, Markdown, or punctuation from outside ASCII other than what joins the words of a title. */
const STOP = /[\s<>"`]|\*\*|~~|\[\^|\\(?!_)|–(?![\p{L}\d])|(?![\0-\x7f·・–])[\p{P}\p{S}]/uy;
const TRAILING = `?!.,:;*_~'|`;
const SCHEME = /(?<![a-z])https?$/i;
const WITHOUT_SCHEME =
  /(?<![\w.+@/-])(?:www\.(?=\w)|[\w.+-]{1,64}@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,8})/gi;

/** Where an address that stands in running text ends. */
export function addressEnd(text: string, start: number, limit: number): number {
  let brackets = 0;
  let isTitle = false;
  let end = start;
  for (; end < limit && !matchAt(STOP, text, end); end++) {
    const character = text.charAt(end);
    if ('(['.includes(character)) brackets++;
    if (')]'.includes(character) && --brackets < 0) break;
    // Chinese and Japanese go on without a space, so their letters belong only where they begin a part, or in a wiki's title.
    isTitle ||= text.startsWith('/wiki/', end);
    if (!isTitle && CJK.test(character) && /[a-z\d,.;!]/i.test(text.charAt(end - 1))) break;
  }
  while (end > start && TRAILING.includes(text.charAt(end - 1))) end--;
  return end;
}

/**
 * The rule for an address in running text. It starts at the colon, and runs before emphasis can take its
 * underscores.
 */
export function bareLink(state: StateInline, silent: boolean): boolean {
  const { src, pos } = state;
  if (silent || state.linkLevel > 0 || !src.startsWith('://', pos)) return false;
  const scheme = SCHEME.exec(src.slice(Math.max(0, pos - 6), pos))?.[0];
  if (!scheme || state.pending.length < scheme.length) return false;
  state.pos = addressEnd(src, pos + 3, state.posMax);
  state.pending = state.pending.slice(0, -scheme.length);
  const token = state.push('bare_link', '', 0);
  token.content = state.md.utils.unescapeAll(scheme + src.slice(pos, state.pos));
  return true;
}

export function linkTo(address: string, text: string): Inline {
  const url = webAddress(address);
  return url ? { kind: 'link', url, children: [{ kind: 'text', text }] } : { kind: 'text', text };
}

/** Makes links of the `www.` and mail addresses in a text. */
export function withLinks(text: string): Inline[] {
  const nodes: Inline[] = [];
  let from = 0;
  for (let match; (match = matchAt(WITHOUT_SCHEME, text, from));) {
    const { 0: found, index } = match;
    const isMail = found.includes('@');
    const end = isMail ? index + found.length : addressEnd(text, index, text.length);
    const written = text.slice(index, end);
    nodes.push({ kind: 'text', text: text.slice(from, index) });
    // `react@18.2.0` names a version.
    if (isMail && !/\.[a-z]{2,}$/i.test(found)) nodes.push({ kind: 'text', text: written });
    else nodes.push(linkTo((isMail ? 'mailto:' : 'http://') + written, written));
    from = end;
  }
  nodes.push({ kind: 'text', text: text.slice(from) });
  return nodes;
}
