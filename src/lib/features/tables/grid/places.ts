import { parseRange } from '$lib/workspace/formats/xlsx/references';
import type { CellRange } from '$lib/workspace/formats/xlsx/sheet-types';

/** Reads the `where` of a selection, such as "Orders!B2:D9". The range counts the rows of the file. */
export function parsePlace(where = ''): { sheet?: string; range: CellRange } | undefined {
  const [, sheet, name = ''] = /^(?:(.*)!)?([A-Z\d:]+)(?: \(.*\))?$/.exec(where) ?? [];
  const range = parseRange(name);
  return range && { sheet, range };
}
