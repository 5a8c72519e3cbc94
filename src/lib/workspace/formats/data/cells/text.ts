import { readNumber } from './numbers';

const TOTAL = String.raw`(?:grand |sub-?|sous-)?totals?|total général|sum|(?:gesamt|zwischen)?summe|gesamt(?:ergebnis)?|totale|totaal|итого|[合小总総][計计]`;
const ONLY_TOTAL = new RegExp(`^(?:${TOTAL}) ?:?$`, 'iu');
const WITH_TOTAL = new RegExp(String.raw`^(?:${TOTAL})(?!\p{L})|\s(?:${TOTAL}):?$`, 'iu');
const MAX_LABEL_LENGTH = 80;

/** A closing total may have a few rows of notes below it. */
export const MAX_FOOTER_ROWS = 10;

/** Whether a text is only a word such as "Total" or "Subtotal". */
export function isTotalLabel(text: string): boolean {
  return ONLY_TOTAL.test(text.trim());
}

/** Whether a text starts or ends with such a word, as "Total 2026" and "North Total" do. */
export function mentionsTotal(text: string): boolean {
  return text.length <= MAX_LABEL_LENGTH && WITH_TOTAL.test(text.trim());
}

/** Whether a spreadsheet may run a text as a formula, once it is pasted or opened from a CSV file. */
export function isLikeFormula(text: string): boolean {
  return /^\s*[-+=@＝＋－＠]\s*\S/.test(text) && !readNumber(text);
}
