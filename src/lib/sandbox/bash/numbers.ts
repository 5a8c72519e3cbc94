/** `toFixed`, except that an exact half goes to the even digit, as in C. */
export function fixed(value: number, places: number): string {
  if (Math.abs(value) >= 1e21 && Number.isFinite(value))
    return `${BigInt(value)}${(0).toFixed(places).slice(1)}`;
  const longer = value.toFixed(Math.min(100, places + 30));
  return /[02468]\.?50{29}$/.test(longer) ? longer.slice(0, -30).replace(/\.$/, '') : value.toFixed(places);
}

/** C's `%g`. */
export function general(value: number, precision: number): string {
  const digits = precision || 1;
  const [mantissa = '', exponentText] = value.toExponential(digits - 1).split('e');
  const exponent = Number(exponentText);
  const trim = (text: string): string => (text.includes('.') ? text.replace(/\.?0*$/, '') : text);
  if (exponent >= -4 && exponent < digits) return trim(fixed(value, digits - 1 - exponent));
  return exponentText
    ? `${trim(mantissa)}e${exponentText[0]}${exponentText.slice(1).padStart(2, '0')}`
    : mantissa;
}

function digitsOf(type: string, text: string, precision?: string): string | undefined {
  const places = Number(precision ?? 6);
  if (type === 'f') return fixed(Number(text), places);
  if (type === 'g') return general(Number(text), places);
  if (precision || !/^-?[1-9]\d*$/.test(text)) return undefined;
  if (type === 'd' || type === 'i') return text;
  const digits = BigInt.asUintN(64, BigInt(text)).toString({ u: 10, o: 8 }[type] ?? 16);
  return type === 'X' ? digits.toUpperCase() : digits;
}

/** One numeric conversion of `printf`, or undefined for those that the library gets right. */
export function formatNumber(spec: string, text: string): string | undefined {
  const [, flags = '', width, precision, type] =
    /^%([-+0']*)(\d*)(?:\.(\d+))?l*([diuoxXfg])$/.exec(spec) ?? [];
  if (!type) return undefined;
  if ('fg'.includes(type) && Number.isNaN(Number(text))) throw new Error(`${text}: invalid number`);
  const digits = digitsOf(type, text, precision);
  if (digits === undefined) return undefined;
  const sign = digits[0] === '-' ? '-' : flags.includes('+') ? '+' : '';
  const body = digits.replace(/^-/, '');
  if (flags.includes('-')) return (sign + body).padEnd(Number(width));
  if (flags.includes('0')) return sign + body.padStart(Number(width) - sign.length, '0');
  return (sign + body).padStart(Number(width));
}
