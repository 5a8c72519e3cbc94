import { readNumber, type WrittenNumber } from '$lib/workspace/formats/data/cells/numbers';
import type { TableCell } from '../sources/table';
import { foldText } from './text';

export type CellMatcher = (cell: Pick<TableCell, 'text' | 'number'>) => boolean;

/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};

function withoutAccents(text: string): string {
  const folded = foldText(text);
  if (!/[^ -~]/.test(folded)) return folded;
  return folded
    .normalize('NFD')
    .replace(/[\u0300-\u036F]/g, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize();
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
