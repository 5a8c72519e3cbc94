/** An exact decimal number, `digits` × 10^-`scale`. The scale is the number of decimals, and is never negative. */
export interface Decimal {
  digits: bigint;
  scale: number;
}

/** A workbook stores binary fractions, of which Excel shows at most this many digits. */
export const EXCEL_DIGITS = 15;

export const ZERO: Decimal = { digits: 0n, scale: 0 };

const tenTo = (power: number): bigint => 10n ** BigInt(power);
const abs = (value: bigint): bigint => (value < 0n ? -value : value);

/** Reads a number as JavaScript writes one, such as `-12.50` or `1.5e-7`. */
export function toDecimal(literal: string): Decimal {
  const [mantissa = '', exponent = 0] = literal.split(/e/i);
  const [whole = '', fraction = ''] = mantissa.split('.');
  return shift({ digits: BigInt(whole + fraction), scale: fraction.length }, Number(exponent));
}

/** Multiplies by a power of ten. */
export function shift({ digits, scale }: Decimal, power: number): Decimal {
  return power > scale
    ? { digits: digits * tenTo(power - scale), scale: 0 }
    : { digits, scale: scale - power };
}

/** The value of a percentage. A division would make 1.1% differ from 0.011 in its last bit. */
export function hundredth(literal: string): number {
  const [mantissa = '', exponent = 0] = literal.split(/e/i);
  return Number(`${mantissa}e${Number(exponent) - 2}`);
}

export function add(a: Decimal, b: Decimal): Decimal {
  if (a.scale === b.scale) return { digits: a.digits + b.digits, scale: a.scale };
  const [fine, coarse] = a.scale > b.scale ? [a, b] : [b, a];
  return { digits: fine.digits + coarse.digits * tenTo(fine.scale - coarse.scale), scale: fine.scale };
}

/** Rounds away the decimals past so many significant digits, and drops the zeros that then end it. */
export function roundDecimals({ digits, scale }: Decimal, significant: number): Decimal {
  const dropped = Math.min(scale, Math.max(0, abs(digits).toString().length - significant));
  const unit = tenTo(dropped);
  let rounded = { digits: (abs(digits) + unit / 2n) / unit, scale: scale - dropped };
  while (rounded.scale > 0 && rounded.digits % 10n === 0n)
    rounded = { digits: rounded.digits / 10n, scale: rounded.scale - 1 };
  return digits < 0n ? { ...rounded, digits: -rounded.digits } : rounded;
}

/** "-1,234.50" */
export function formatDecimal({ digits, scale }: Decimal): string {
  const unit = tenTo(scale);
  const whole = (abs(digits) / unit).toLocaleString('en');
  const fraction = scale > 0 ? `.${(abs(digits) % unit).toString().padStart(scale, '0')}` : '';
  return `${digits < 0n ? '-' : ''}${whole}${fraction}`;
}
