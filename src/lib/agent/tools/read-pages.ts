import { parsePages } from '$lib/domain/page-ranges';
import type { PageSpan } from '$lib/workspace/formats/document-text';
import { listOf } from '../shorten';

const SHEET_LABEL = /^Sheet \d+: /;

/** Excel, too, ignores the case of a sheet's name, and puts quotes around some. */
function keyOf(name: string): string {
  return name
    .trim()
    .replace(/^(['"])(.*)\1$/, '$2')
    .trim()
    .normalize()
    .toLowerCase();
}

/** The page with this label, such as "Slide 2", or else the sheet with this name. */
function findNamed(name: string, pages: PageSpan[]): PageSpan | undefined {
  const forms = [
    (label: string) => label.replace(SHEET_LABEL, ''),
    (label: string) => label.replace(SHEET_LABEL, '').replace(/ \(hidden\)$/, ''),
    (label: string) => label,
    (label: string) => label.replace(/:.*/s, ''),
  ];
  return forms.flatMap((form) => pages.find(({ label = '' }) => keyOf(form(label)) === keyOf(name)) ?? [])[0];
}

/** The pages that a list gives by number or by name. Numbers come first, so "2024" is a name only in a shorter file. */
export function choosePages(list: string, pages: PageSpan[]): number[] {
  try {
    return parsePages(list, pages.length);
  } catch (cause) {
    const whole = findNamed(list, pages);
    const named = whole ? [whole] : list.split(',').map((name) => findNamed(name, pages));
    if (named.every(Boolean)) return pages.filter((page) => named.includes(page)).map(({ number }) => number);
    const sheets = pages.map(({ label = '' }) => label).filter((label) => SHEET_LABEL.test(label));
    if (sheets.length === 0) throw cause;
    throw new Error(`There is no sheet "${list}". The workbook has ${listOf(sheets)}.`, { cause });
  }
}
