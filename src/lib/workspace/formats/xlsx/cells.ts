/* Turns what the file stores of a cell into what Excel shows. */

import { format as formatValue } from 'numfmt';
import { serialOf } from './dates';
import type { RichValue } from './rich-values';
import type { Cell, TextRun } from './sheet-types';
import { unescapeText, type StoredString } from './strings';
import type { CellStyle } from './styles';

export interface StoredCell {
  column: number;
  /** The `t` attribute, which says how to read `value`. */
  type: string;
  style: CellStyle;
  value?: string;
  inline?: StoredString;
  rich?: RichValue;
  formula?: string;
}

/** What all the sheets of a workbook share. */
export interface SharedParts {
  strings: StoredString[];
  styles: CellStyle[];
  richValues: (RichValue | undefined)[];
  /** Days are counted from 1904, as on old Macs. */
  date1904: boolean;
  /** The program that wrote the file asks Excel to calculate every formula on opening it. */
  recalculates: boolean;
}

const DAYS_FROM_1900_TO_1904 = 1462;
/** The digits of a number that Excel keeps. */
export const PRECISION = 15;

/** Undefined for a cell that holds nothing. */
export function showCell(stored: StoredCell, shared: SharedParts): Cell | undefined {
  const { column, formula } = stored;
  if (formula !== undefined && lacksResult(stored, shared))
    return { column, kind: 'uncalculated', text: `=${formula} (not calculated)`, formula };
  const cell = showValue(stored, shared);
  if (formula) return Object.assign(cell ?? { column, kind: 'text' as const, text: '' }, { formula });
  return cell;
}

/** Libraries do not calculate. Some store no result, as openpyxl does, and some store 0, as XlsxWriter does. */
function lacksResult({ type, value, inline }: StoredCell, { recalculates }: SharedParts): boolean {
  if (value === undefined) return inline === undefined;
  if (value === '') return type !== 'str' || recalculates;
  return recalculates && type === 'n' && value === '0';
}

function showValue(stored: StoredCell, shared: SharedParts): Cell | undefined {
  const { column, type, style, inline, rich } = stored;
  if (rich) return { column, kind: 'text', ...rich };
  if (inline !== undefined) return showString(column, inline, style);
  if (type === 'str') return showString(column, unescapeText(stored.value ?? ''), style);
  const value = stored.value?.trim();
  if (!value) return undefined;
  if (type === 'e') return { column, kind: 'error', text: value };
  if (type === 'b') return { column, kind: 'boolean', text: /^(0|false)$/i.test(value) ? 'FALSE' : 'TRUE' };
  if (type === 's') {
    const string = shared.strings[Number(value)];
    if (string === undefined) throw new Error('It is damaged: the text of a cell is missing.');
    return showString(column, string, style);
  }
  const number = type === 'd' ? serialOf(value) : Number(value);
  if (number === undefined || !Number.isFinite(number) || (type === 'd' && style.shows === 'number'))
    return showString(column, value, style);
  const isFrom1904 = shared.date1904 && style.shows === 'day' && type !== 'd';
  return showNumber(column, isFrom1904 ? number + DAYS_FROM_1900_TO_1904 : number, value, style);
}

function showNumber(column: number, number: number, stored: string, style: CellStyle): Cell {
  const { format, shows, font } = style;
  const digits = stored.length > PRECISION && /^-?\d{16,}$/.test(stored) ? stored : undefined;
  const text = digits && (!format || format === '0') ? digits : formatNumber(number, style);
  const cell: Cell = { column, kind: shows === 'number' ? 'number' : 'date', text, number };
  if (format) cell.format = format;
  if (digits) cell.digits = digits;
  if (font.struck) cell.runs = [{ text, struck: true }];
  return cell;
}

function formatNumber(number: number, { format, shows }: CellStyle): string {
  // Excel's General shortens 12 digits to 1.23457E+11, which would make ids and bar codes useless.
  if (!format && Number.isInteger(number) && Math.abs(number) < 10 ** PRECISION) return String(number);
  if (format && shows === 'time' && number < 0) return `-${formatValue(format, -number).trim()}`;
  return formatValue(format ?? 'General', number, { throws: false }).trim();
}

function showString(column: number, string: StoredString, { format, font }: CellStyle): Cell | undefined {
  if (string === '') return undefined;
  if (typeof string === 'string' && !font.struck && !font.position) {
    const text = format?.includes('@') ? formatValue(format, string, { throws: false }).trim() : string;
    return { column, kind: 'text', text };
  }
  const parts = typeof string === 'string' ? [{ text: string }] : string;
  const runs = parts.map(({ text, style = font }): TextRun => ({ text, ...style }));
  const cell: Cell = { column, kind: 'text', text: runs.map(plainText).join('') };
  if (runs.some(({ position, struck }) => position ?? struck)) cell.runs = runs;
  return cell;
}

const SIGNS = '0123456789+-−';
const SHIFTED_SIGNS = { superscript: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻', subscript: '₀₁₂₃₄₅₆₇₈₉₊₋₋' };

/** Without its style, a raised 6 after 10 would read as 106. */
function plainText({ text, position }: TextRun): string {
  if (!position) return text;
  return text.replace(/[\d+\-−]/g, (sign) => SHIFTED_SIGNS[position].charAt(SIGNS.indexOf(sign)));
}
