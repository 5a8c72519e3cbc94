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
