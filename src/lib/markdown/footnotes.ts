import type { StateBlock, StateInline, Token } from 'markdown-it';
import { contextOf, indentAt, lineAt, matchAt } from './state';

export const FOOTNOTE_REFERENCE = /\[\^([^\s[\]]{1,100})\](?!\([^\s)]{1,2000}\))/y;
export const FOOTNOTE_DEFINITION = /^\[\^([^\s[\]]{1,100})\]:[ \t]*/;
const NUMBER = /^[1-9]\d{0,5}$/;

/** A label that is a number keeps it. The others take the free numbers, in the order of their definitions. */
export function numberLabels(defined: string[]): Map<string, number> {
  const labels = new Set(defined);
  let last = 0;
  const nextFree = (): number => {
    do last++;
    while (labels.has(String(last)));
    return last;
  };
  return new Map(Array.from(labels, (label) => [label, NUMBER.test(label) ? Number(label) : nextFree()]));
}

export function numberFootnotes(tokens: Token[]): Map<string, number> {
  return numberLabels(tokens.filter(({ type }) => type === 'footnote_open').map(({ info }) => info));
}

/** A note holds blocks as a list item does: the rest of its line, and what is indented under it. */
export function footnote(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const [marker, label] = FOOTNOTE_DEFINITION.exec(lineAt(state, start)) ?? [];
  if (!marker || !label || indentAt(state, start) >= 4) return false;
  if (silent) return true;

  const token = state.push('footnote_open', '', 1);
  const { blkIndent } = state;
  const [shift = 0, count = 0] = [state.tShift[start], state.sCount[start]];
  const begin = state.bMarks[start] ?? 0;
  state.bMarks[start] = begin + shift + marker.length;
  state.tShift[start] = 0;
  state.sCount[start] = state.blkIndent += 2;
  state.md.block.tokenize(state, start, end);
  [state.bMarks[start], state.tShift[start], state.sCount[start]] = [begin, shift, count];
  state.blkIndent = blkIndent;
  state.push('footnote_close', '', -1);
  token.info = label.toLowerCase();
  token.map = [start, state.line];
  return true;
}

/**
 * The rule for `[^label]`. Without a matching note it stays text, as `[^a-z]` in a pattern must. While a reply
 * streams, a numeric label is assumed to get its note later.
 */
export function footnoteReference(state: StateInline, silent: boolean): boolean {
  if (silent || state.linkLevel > 0) return false;
  const [written, label] = matchAt(FOOTNOTE_REFERENCE, state.src, state.pos) ?? [];
  if (!written || !label || state.pos + written.length > state.posMax) return false;
  const context = contextOf(state);
  const expected = context.streaming && NUMBER.test(label) ? Number(label) : undefined;
  const number = context.footnotes.get(label.toLowerCase()) ?? expected;
  if (!number) return false;
  state.push('footnote_reference', '', 0).info = String(number);
  state.pos += written.length;
  return true;
}
