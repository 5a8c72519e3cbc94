import { LimitError } from '../zip';

const MEGABYTE = 1024 * 1024;

/** For the XML of all sheets and their strings. The zip declares it, so a workbook past it is refused unread. */
const MAX_UNPACKED_BYTES = 100 * MEGABYTE;
/** For the cells of one sheet that hold something. */
export const MAX_CELLS = 2_000_000;
/** Any number of cells can refer to one long string, so a small file can hold a vast text. */
const MAX_CHARACTERS = 50_000_000;

export function checkUnpackedSize(bytes: number): void {
  if (bytes > MAX_UNPACKED_BYTES)
    throw new LimitError(`Its sheets unpack to more than the limit of ${MAX_UNPACKED_BYTES / MEGABYTE} MB.`);
}

export function checkCellCount(cells: number): void {
  if (cells > MAX_CELLS)
    throw new LimitError(`A sheet has more than the limit of ${MAX_CELLS.toLocaleString('en')} cells.`);
}

export function checkTextLength(characters: number): void {
  if (characters > MAX_CHARACTERS)
    throw new LimitError(`It has more than the limit of ${MAX_CHARACTERS.toLocaleString('en')} characters.`);
}
