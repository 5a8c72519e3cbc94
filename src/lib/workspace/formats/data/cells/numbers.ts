/** The sign before the decimals. The other of the two may group thousands. */
export type DecimalMark = 'point' | 'comma';

/**
 * What a cell's number is under each decimal mark, as a JavaScript literal. `1,5` has only a comma reading, `12` has
 * two that are equal, and `1,234` has two that differ.
 */
export interface WrittenNumber extends Partial<Record<DecimalMark, string>> {
  /** A currency, `%`, or empty. */
  unit: string;
}

/** No number is longer, and the bound keeps the patterns quick on any text. */
const MAX_LENGTH = 80;
const INTEGER = /^-?\d+$/;
const UNIT = String.raw`[A-Z]{0,3}\p{Sc}|[A-Z]{3}|kr\.?|zł|Kč|Ft|Fr\.|Rs\.?|円|元`;
const SHAPE = new RegExp(
  String.raw`^([-+]?) ?(${UNIT})? ?([-+]?)([\d.,](?:[\d.,' ]*[\d.,])?)([eE][-+]?\d{1,3})? ?(${UNIT}|%)?(-?)$`,
  'u',
);
const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));

/** Thousands in threes, or in the Indian way (12,34,567). */
const GROUPED = String.raw`[1-9]\d{0,2}(?:G\d{3})+|[1-9]\d?(?:G\d\d)+G\d{3}`;
const DIGITS: Record<DecimalMark, RegExp> = {
  point: new RegExp(String.raw`^(\d*|${GROUPED.replaceAll('G', "[,' ]")})(?:\.(\d+))?$`),
  comma: new RegExp(String.raw`^(\d*|${GROUPED.replaceAll('G', "[.' ]")})(?:,(\d+))?$`),
};

/** Replaces typographic and full-width signs and digits with those of ASCII. */
export function plainSigns(text: string): string {
  return text
    .replace(/[\uFF01-\uFF5E\uFFE5]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[\u200E\u200F]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[\u2212\u2013]/g, '-')
    .replaceAll('’', "'")
    .trim();
}

/** Reads a number as people write it: grouped, with a currency or a percent sign, or negative in brackets. */
export function readNumber(text: string): WrittenNumber | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  if (INTEGER.test(text)) return { point: text, comma: text, unit: '' };
  if (!/\p{Nd}/u.test(text)) return undefined;
  const plain = plainSigns(text);
  const unbracketed = plain.replace(/^([^\d(]*)\((.+)\)(\D*)$/, '-$1$2$3');
  const match = SHAPE.exec(unbracketed);
  if (!match) return undefined;
  const [, outer = '', before = '', inner = '', digits = '', exponent = '', after = '', trailing = ''] =
    match;
  const [sign, unit] = [outer + inner + trailing, before || after];
  if (sign.length > 1 || (before && after)) return undefined;
  // Three capitals are a currency only if they name one, and a reference such as CAD-104 is no amount.
  if (/^[A-Z]{3}$/.test(unit) && (!CURRENCY_CODES.has(unit) || plain.startsWith(`${unit}-`)))
    return undefined;

  const reading = (mark: DecimalMark): string | undefined => {
    const [, whole, fraction] = DIGITS[mark].exec(digits) ?? [];
    if (whole === undefined) return undefined;
    const mantissa = (whole.replace(/\D/g, '') || '0') + (fraction ? `.${fraction}` : '');
    return (sign === '-' ? '-' : '') + mantissa + exponent;
  };
  const [point, comma] = [reading('point'), reading('comma')];
  return (point ?? comma) ? { point, comma, unit } : undefined;
}
