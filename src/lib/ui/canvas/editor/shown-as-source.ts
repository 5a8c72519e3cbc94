import { Facet, type EditorState, type RangeSet, type RangeValue } from '@codemirror/state';

/**
 * Ranges that formatted Markdown must not hide, such as a change within a link's address or a formula. An extension
 * can give its own decorations: `shownAsSource.from(field)`. A range that covers a whole formula or picture and
 * more leaves it formatted, and a mark on that range wraps it.
 */
export const shownAsSource = Facet.define<RangeSet<RangeValue>>();

/** Whether hiding this text would hide one of those ranges, or an end of one. */
export function mustShowSource(state: EditorState, from: number, to: number): boolean {
  const isInside = (position: number): boolean => position > from && position < to;
  let found = false;
  for (const ranges of state.facet(shownAsSource)) {
    ranges.between(from, to, (start, end) => {
      found ||= isInside(start) || isInside(end) || (start === from && end === to);
      return found ? false : undefined;
    });
  }
  return found;
}
