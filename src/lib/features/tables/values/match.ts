import { fold } from '$lib/search/fold';
import { readNumber, type WrittenNumber } from '$lib/workspace/formats/data/cells/numbers';
import type { TableCell } from '../sources/table';
import { foldText } from './text';

export type CellMatcher = (cell: Pick<TableCell, 'text' | 'number'>) => boolean;

/** Joins syllables again after folding, so that part of a Korean one matches nothing. */
function withoutAccents(text: string): string {
  const folded = foldText(text);
  return /[^ -~]/.test(folded) ? fold(folded).normalize() : folded;
}

const literalsOf = (written?: WrittenNumber): string[] => [written?.point ?? [], written?.comma ?? []].flat();

/** Tests whether a cell contains a text, whatever its case and accents. A number also finds itself in another notation. */
export function containing(query: string): CellMatcher {
  const folded = withoutAccents(query);
  const typed = readNumber(query);
  const wanted = literalsOf(typed);
  // Without a sign, it finds negative numbers too, as it would in plain text.
  const isWanted = (literal: string): boolean =>
    wanted.some((each) => literal.startsWith(each) || literal.startsWith(`-${each}`));
  return ({ text, number }) => {
    if (withoutAccents(text).includes(folded)) return true;
    if (!typed) return false;
    const shown = readNumber(text);
    if (typed.unit && typed.unit !== shown?.unit) return false;
    const isStored = !typed.unit && wanted.some((each) => Number(each) === number);
    return isStored || literalsOf(shown).some(isWanted);
  };
}
