/** The inline rules that bring the editor's parser in line with the app's grammar in `markdown/`. */
import { InlineContext, type MarkdownConfig } from '@lezer/markdown';
import { spacedFileAddress } from '$lib/markdown/addresses';
import { addressEnd, CJK } from '$lib/markdown/bare-links';
import { FOOTNOTE_REFERENCE } from '$lib/markdown/footnotes';
import { isTooLong } from '$lib/markdown/inlines';
import { readFormula } from '$lib/markdown/math-inline';
import { matchAt } from '$lib/markdown/state';

/** A paragraph with more of these characters stays plain, because the library pairs them in quadratic time. */
const MAX_MARKS = 3000;
const MARKS = /[*_~`<[\]]/g;
const WEB_ADDRESS = /(?<![a-z])https?:\/\/|(?<![\w.+@/-])www\.(?=\w)/iy;
const MAIL_ADDRESS = /(?<![\w.+@/-])[a-z\d][\w.+-]{0,63}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,63}(?![a-z\d-])/iy;
/** What may follow a link's words. Brackets with an address after them are the next link, as in `[1][2](…)`. */
const ADDRESS_OR_LABEL = /\(|\[(?![^[\]]{0,200}\]\()/y;
const STRIKE = { resolve: 'Strikethrough', mark: 'StrikethroughMark' };
const PUNCTUATION = /[\p{P}\p{S}]/u;

const is = (code: number, character: string): boolean => code === character.charCodeAt(0);

function isPastLimits(text: string): boolean {
  return text.length > MAX_MARKS && (isTooLong(text) || (text.match(MARKS)?.length ?? 0) > MAX_MARKS);
}

/** `~~` anywhere, and `**` beside Chinese, Japanese or Korean, which need no space outside their marks. */
function doubledMark(cx: InlineContext, next: number, start: number): number {
  if (!(is(next, '*') || is(next, '~')) || cx.char(start + 1) !== next) return -1;
  let [first, end] = [start, start + 2];
  while (cx.char(end) === next) end++;
  while (is(next, '~') && cx.char(first - 1) === next) first--;
  const [before, after] = [cx.slice(first - 1, first) || ' ', cx.slice(end, end + 1) || ' '];
  const isCjk = CJK.test(before + after);
  if (is(next, '*') && !isCjk) return -1;
  const flanks = (inner: string, outer: string): boolean =>
    /\S/.test(inner) && (isCjk || !PUNCTUATION.test(inner) || /\s/.test(outer) || PUNCTUATION.test(outer));
  const [type, to] = is(next, '*') ? [InlineContext.emphasisAsterisk, end] : [STRIKE, start + 2];
  return cx.addDelimiter(type, start, to, flanks(after, before), flanks(before, after));
}

function bareAddress(cx: InlineContext, _: number, start: number): number {
  const { text, offset } = cx;
  const opener = matchAt(WEB_ADDRESS, text, start - offset)?.[0];
  const end = opener
    ? offset + addressEnd(text, start - offset + opener.length, text.length)
    : start + (matchAt(MAIL_ADDRESS, text, start - offset)?.[0].length ?? 0);
  return end > start + (opener?.length ?? 0) ? cx.addElement(cx.elt('BareLink', start, end)) : -1;
}

/** The end of a link or picture whose address is a file's name with spaces in it. */
function spacedLinkEnd(cx: InlineContext, next: number, start: number): number {
  if (!is(next, ']') || !is(cx.char(start + 1), '(')) return -1;
  const address = spacedFileAddress(cx.text, start + 2 - cx.offset, cx.text.length);
  if (!address) return -1;
  const [link, image] = [InlineContext.linkStart, InlineContext.imageStart].map(
    (type) => cx.findOpeningDelimiter(type) ?? -1,
  ) as [number, number];
  const opener = cx.getDelimiterAt(Math.max(link, image));
  if (!opener) return -1;
  const end = start + 2 + address.length;
  return cx.addElement(
    cx.elt(link > image ? 'Link' : 'Image', opener.from, end + 1, [
      cx.elt('LinkMark', opener.from, opener.to),
      ...cx.takeContent(Math.max(link, image)),
      cx.elt('LinkMark', start, start + 1),
      cx.elt('LinkMark', start + 1, start + 2),
      cx.elt('URL', start + 2, end),
      cx.elt('LinkMark', end, end + 1),
    ]),
  );
}

/** Plain brackets within a link's words, as in `[[1]](…)`. The library would make a link of them, and none of the rest. */
function bracketsEnd(cx: InlineContext, next: number, start: number): number {
  if (!is(next, ']') || matchAt(ADDRESS_OR_LABEL, cx.text, start + 1 - cx.offset)) return -1;
  const index = cx.findOpeningDelimiter(InlineContext.linkStart);
  const opener = index === null ? null : cx.getDelimiterAt(index);
  if (index === null || !opener || (cx.findOpeningDelimiter(InlineContext.imageStart) ?? -1) > index)
    return -1;
  const content = cx.takeContent(index);
  const marked = [
    cx.elt('LinkMark', opener.from, opener.to),
    ...content,
    cx.elt('LinkMark', start, start + 1),
  ];
  for (const element of cx.hasOpenLink ? content : [cx.elt('Link', opener.from, start + 1, marked)])
    cx.addElement(element);
  return start + 1;
}

export const inlines: MarkdownConfig = {
  defineNodes: ['InlineMath', 'FootnoteReference', 'BareLink', 'Strikethrough', 'StrikethroughMark'],
  parseInline: [
    {
      name: 'Limits',
      before: 'Escape',
      parse: (cx, _, start) => (start === cx.offset && isPastLimits(cx.text) ? cx.end : -1),
    },
    {
      name: 'InlineMath',
      before: 'Escape',
      parse(cx, _, start) {
        const formula = readFormula(cx.text, start - cx.offset);
        return formula ? cx.addElement(cx.elt('InlineMath', start, cx.offset + formula.end)) : -1;
      },
    },
    { name: 'DoubledMark', before: 'Emphasis', parse: doubledMark },
    {
      name: 'FootnoteReference',
      before: 'Link',
      parse(cx, next, start) {
        const written = is(next, '[') && matchAt(FOOTNOTE_REFERENCE, cx.text, start - cx.offset)?.[0];
        return written ? cx.addElement(cx.elt('FootnoteReference', start, start + written.length)) : -1;
      },
    },
    { name: 'SpacedLinkEnd', before: 'LinkEnd', parse: spacedLinkEnd },
    { name: 'BracketsEnd', before: 'LinkEnd', parse: bracketsEnd },
    { name: 'BareLink', parse: bareAddress },
  ],
};
