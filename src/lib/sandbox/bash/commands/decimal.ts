/** `digits` × 10^-scale. Results are cut, never rounded, as in `bc`. */
export interface Decimal {
  digits: bigint;
  scale: number;
}

const ten = (exponent: number): bigint => 10n ** BigInt(exponent);

export function whole(value: bigint | number | boolean): Decimal {
  return { digits: BigInt(value), scale: 0 };
}

export function rescale({ digits, scale }: Decimal, to: number): Decimal {
  return { digits: to >= scale ? digits * ten(to - scale) : digits / ten(scale - to), scale: to };
}

export function add(a: Decimal, b: Decimal, sign = 1n): Decimal {
  const scale = Math.max(a.scale, b.scale);
  return { digits: rescale(a, scale).digits + sign * rescale(b, scale).digits, scale };
}

export function multiply(a: Decimal, b: Decimal, scale = Infinity): Decimal {
  const exact = { digits: a.digits * b.digits, scale: a.scale + b.scale };
  return rescale(exact, Math.min(exact.scale, Math.max(scale, a.scale, b.scale)));
}

export function divide(a: Decimal, b: Decimal, scale: number): Decimal {
  if (b.digits === 0n) throw new Error('divide by zero');
  return { digits: (a.digits * ten(scale + b.scale)) / (b.digits * ten(a.scale)), scale };
}

export function power(a: Decimal, exponent: Decimal, scale: number): Decimal {
  const { digits: count } = rescale(exponent, 0);
  if (add(exponent, whole(count), -1n).digits) throw new Error('the exponent must be a whole number');
  const size = count < 0 ? -count : count;
  const exact = { digits: a.digits ** size, scale: a.scale * Number(size) };
  return count < 0
    ? divide(whole(1), exact, scale)
    : rescale(exact, Math.min(exact.scale, Math.max(scale, a.scale)));
}

function root(value: bigint): bigint {
  if (value < 0) throw new Error('square root of a negative number');
  let guess = value;
  for (let next = (value + 1n) / 2n; next < guess; next = (guess + value / guess) / 2n) guess = next;
  return guess;
}

export function squareRoot(a: Decimal, least: number): Decimal {
  const scale = Math.max(least, a.scale);
  return { digits: root(rescale(a, 2 * scale).digits), scale };
}

/** Sums a series whose terms are fixed-point numbers, until they vanish. */
function series(first: bigint, next: (term: bigint, index: bigint) => bigint): bigint {
  let sum = 0n;
  for (let term = first, index = 1n; term !== 0n; term = next(term, index++)) sum += term;
  return sum;
}

/** x + sign·x³/3 + x⁵/5 + …, which is atan for -1 and atanh for 1. */
function oddSeries(x: bigint, one: bigint, sign: bigint): bigint {
  return series(x, (term, n) => (sign * term * x * x * (2n * n - 1n)) / (one * one * (2n * n + 1n)));
}

function arctangent(x: bigint, one: bigint): bigint {
  if (x * x * 16n <= one * one) return oddSeries(x, one, -1n);
  return 2n * arctangent((x * one) / (one + root(one * one + x * x)), one);
}

function logarithm(x: bigint, one: bigint): bigint {
  if (x <= 0) throw new Error('logarithm of a number that is not positive');
  if (x > 2n * one || 2n * x < one) return 2n * logarithm(root(x * one), one);
  return 2n * oddSeries(((x - one) * one) / (x + one), one, 1n);
}

/** The functions of `bc -l`, on fixed-point numbers in which `one` stands for 1. */
const LIBRARY: Record<string, (x: bigint, one: bigint) => bigint> = {
  e: (x, one) => series(one, (term, n) => (term * x) / (one * n)),
  s: (x, one) => series(x, (term, n) => (-term * x * x) / (one * one * 2n * n * (2n * n + 1n))),
  c: (x, one) => series(one, (term, n) => (-term * x * x) / (one * one * 2n * n * (2n * n - 1n))),
  a: arctangent,
  l: logarithm,
};

export function mathFunction(name: string, x: Decimal, scale: number): Decimal {
  const calculate = LIBRARY[name];
  if (!calculate) throw new Error(`the function ${name} is not supported`);
  const growth = 'esc'.includes(name) ? Math.abs(Number(rescale(x, 0).digits)) : 0;
  const working = scale + x.scale + growth + 20;
  return rescale({ digits: calculate(rescale(x, working).digits, ten(working)), scale: working }, scale);
}

export function format({ digits, scale }: Decimal): string {
  if (digits === 0n || scale === 0) return String(digits);
  const text = String(digits < 0 ? -digits : digits).padStart(scale, '0');
  return `${digits < 0 ? '-' : ''}${text.slice(0, -scale)}.${text.slice(-scale)}`;
}
