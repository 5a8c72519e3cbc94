/** A 64-bit integer: a number while that is exact, as the library expects, and a bigint beyond. */
type Integer = number | bigint;

const OPERATORS: Record<string, (a: bigint, b: bigint) => bigint | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b ? a / b : undefined),
  '%': (a, b) => (b ? a % b : undefined),
  '**': (a, b) => (b < 0 ? undefined : power(a, b)),
  '<<': (a, b) => a << (b & 63n),
  '>>': (a, b) => a >> (b & 63n),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
};

function power(base: bigint, exponent: bigint): bigint {
  if (exponent === 0n) return 1n;
  const half = power(BigInt.asIntN(64, base * base), exponent / 2n);
  return exponent % 2n ? half * base : half;
}

export function integer(value: string | bigint): Integer {
  const wrapped = BigInt.asIntN(64, BigInt(value));
  return Number.isSafeInteger(Number(wrapped)) ? Number(wrapped) : wrapped;
}

/** Returns undefined to leave an operation to the library, which gets comparisons and error messages right. */
export function calculate(a: Integer, b: Integer, operator: string): Integer | undefined {
  const result = OPERATORS[operator]?.(BigInt(a), BigInt(b));
  return result === undefined ? undefined : integer(result);
}
