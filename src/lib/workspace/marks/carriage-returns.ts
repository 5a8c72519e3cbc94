/** A canvas holds the carriage returns of mixed line ends as characters, and drops them once the file uses CRLF throughout. */
import { firstIndexWhere } from '$lib/base/binary-search';

/** A text as it would be held by a canvas, with conversions of offsets from and to the original. */
export interface HeldText {
  text: string;
  toHeld(offset: number): number;
  toOriginal(offset: number): number;
}

export function heldText(original: string, crlf: boolean): HeldText {
  const returns = crlf ? Array.from(original.matchAll(/\r\n/g), ({ index }) => index) : [];
  return {
    text: crlf ? original.replaceAll('\r\n', '\n') : original,
    toHeld: (offset) => offset - firstIndexWhere(returns, (at) => at >= offset),
    toOriginal: (offset) => offset + firstIndexWhere(returns, (at, dropped) => at - dropped >= offset),
  };
}
