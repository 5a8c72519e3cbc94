/** Measures and cuts text by the tokens that it takes as JSON, which is how the judge gets its evidence. */
import { clip } from '$lib/agent/shorten';
import { tokensIn } from '$lib/agent/tokens';

/** About how many tokens a value takes as JSON. */
export function jsonTokens(value: unknown): number {
  return tokensIn(JSON.stringify(value));
}

/** The length of a prefix that fits in this many tokens. It ends at a line break if there is one in its second half. */
function fittingLength(text: string, tokens: number): number {
  let length = Math.min(text.length, Math.floor(tokens * 4));
  while (length > 1 && jsonTokens(text.slice(0, length)) > tokens) length = Math.floor(length * 0.9);
  if (length === text.length) return length;
  const lineEnd = text.lastIndexOf('\n', length - 1) + 1;
  if (lineEnd > length / 2) return lineEnd;
  // A surrogate pair is never split.
  return /[\ud800-\udbff]/.test(text.charAt(length - 1)) ? length + 1 : length;
}

/** Cuts a text into pieces of at most about this many tokens. */
export function splitByTokens(text: string, tokens: number): string[] {
  const pieces: string[] = [];
  for (let rest = text; rest; rest = rest.slice(pieces.at(-1)?.length))
    pieces.push(rest.slice(0, Math.max(1, fittingLength(rest, tokens))));
  return pieces;
}

/** A text's start and end, in about this many tokens. */
export function clipToJsonTokens(text: string, tokens: number): string {
  let length = Math.min(text.length, tokens * 4);
  while (length > 20 && jsonTokens(clip(text, length)) > tokens) length *= 0.9;
  return clip(text, length);
}
