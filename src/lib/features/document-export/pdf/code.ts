import type { Span } from '$lib/markdown/highlight';
import { element, printable, type Content, type Element } from './content';
import type { Context, Frame } from './context';
import { WordBreaker } from './words';

/** The size of a block of code, in ems. */
const SCALE = 0.82;
const PADDING = 8;
/** How far the rest of a wrapped line is indented. */
const HANGING_INDENT = 16;
const TAB_STOP = 4;
/** A block of up to this many lines stays on one page. */
const SHORT = { lines: 8, characters: 600 };

/** The spans of each line, with tabs as spaces. */
function linesOf(spans: Span[]): Span[][] {
  const lines: Span[][] = [[]];
  let column = 0;
  for (const { text: whole, style } of spans)
    for (const part of whole.split(/([\t\n])/)) {
      if (part === '\n') {
        lines.push([]);
        column = 0;
      } else if (part) {
        const text = part === '\t' ? ' '.repeat(TAB_STOP - (column % TAB_STOP)) : printable(part);
        lines.at(-1)?.push({ text, style });
        column += text.length;
      }
    }
  return lines;
}

export function codeBlockOf(spans: Span[], frame: Frame, { fonts }: Context): Element {
  const room = {
    ...frame,
    width: frame.width - 2 * PADDING - HANGING_INDENT,
    fontSize: frame.fontSize * SCALE,
  };
  const lines = linesOf(spans).map((line) => {
    const words = new WordBreaker(room, fonts);
    const coloured = ({ text, style }: Span): Content[] =>
      style ? [element('syntax', words.add(text, 1), { style })] : words.add(text, 1);
    return element('code-line', line.flatMap(coloured));
  });
  const length = spans.reduce((sum, { text }) => sum + text.length, 0);
  return element('code-block', lines, {
    size: room.fontSize,
    padding: PADDING,
    indent: HANGING_INDENT,
    breakable: lines.length > SHORT.lines || length > SHORT.characters,
  });
}
