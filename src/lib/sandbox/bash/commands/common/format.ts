import { fixed, general } from '../../text/numbers';

/** One conversion of C's `printf`, such as `%-8.2f`. */
export interface Conversion {
  flags: string;
  width: number;
  precision?: number;
  type: string;
}

const BASES: Record<string, number> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };

function digitsOf({ flags, precision, type }: Conversion, value: number): string {
  const size = Math.abs(value);
  if (type in BASES) {
    const whole = BigInt(Math.trunc(value));
    const digits = ('di'.includes(type) ? BigInt(Math.trunc(size)) : BigInt.asUintN(64, whole)).toString(
      BASES[type],
    );
    const base = flags.includes('#') && whole ? ({ o: '0', x: '0x', X: '0x' }[type] ?? '') : '';
    return base + digits.padStart(precision ?? 0, '0');
  }
  if (/e/i.test(type)) return size.toExponential(precision ?? 6).replace(/(?<=e.)\d$/, '0$&');
  return /f/i.test(type) ? fixed(size, precision ?? 6) : general(size, precision ?? 6);
}

export function pad({ flags, width }: Conversion, text: string): string {
  const room = ' '.repeat(Math.max(0, Math.abs(width) - [...text].length));
  return flags.includes('-') || width < 0 ? text + room : room + text;
}

export function formatNumber(conversion: Conversion, value: number): string {
  const { flags, width, precision, type } = conversion;
  if (!Number.isFinite(value)) return pad(conversion, value > 0 ? '+inf' : value < 0 ? '-inf' : '-nan');
  const isNegative = type in BASES ? value <= -1 : value < 0 || Object.is(value, -0);
  const plus = flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  const sign = 'uoxX'.includes(type) ? '' : isNegative ? '-' : plus;
  const hasZeros = flags.includes('0') && !flags.includes('-') && !(type in BASES && precision !== undefined);
  const text = sign + digitsOf(conversion, value).padStart(hasZeros ? width - sign.length : 0, '0');
  return pad(conversion, /[A-Z]/.test(type) ? text.toUpperCase() : text);
}

/** Replaces each conversion in a format. `size` gives the width or precision that a `*` stands for. */
export function applyFormat(
  format: string,
  convert: (conversion: Conversion) => string,
  size = (): number => 0,
): string {
  return format.replace(
    /%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?[hlL]*([%csdiuoxXeEfFgG])/g,
    (_, flags: string, widthText: string, precisionText: string | undefined, type: string) => {
      if (type === '%') return type;
      const width = widthText === '*' ? size() : Number(widthText);
      const precision = precisionText === '*' ? size() : Number(precisionText);
      return convert({ flags, width, precision: precision >= 0 ? precision : undefined, type });
    },
  );
}
