/* Estimates the memory that a collection takes, from a sample of its items. Where it is unsure, it counts less. */

const POINTER_BYTES = 4;
const HEADER_BYTES = 16;
/** A longer array may be sparse. */
const MAX_DENSE_LENGTH = 2 ** 25;
const PROBE_LENGTH = 64;
const SAMPLES = { least: 16, most: 2000, bytes: 2 ** 25 };

const { random } = Math;
/** The size up to which a collection need not be weighed again. */
const cleared = new WeakMap<object, number>();

/** Reads a property without running a getter. */
export const peek = (owner: unknown, key: string | number): unknown =>
  Object.getOwnPropertyDescriptor(Object(owner), key)?.value;

function ownBytes(value: unknown): number {
  if (typeof value === 'string') return value.length > 1 ? HEADER_BYTES + value.length : 0;
  if (typeof value !== 'object' || value === null) return 0;
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return HEADER_BYTES + value.byteLength;
  if (!Array.isArray(value) || value.length > MAX_DENSE_LENGTH) return HEADER_BYTES;
  const first = peek(value, 0);
  return (
    HEADER_BYTES + value.length * (typeof first === 'number' && first !== (first | 0) ? 8 : POINTER_BYTES)
  );
}

/** What a record's fields hold. */
function partsOf(value: unknown): unknown[] {
  const isRecord = typeof value === 'object' && value && !Array.isArray(value) && !ArrayBuffer.isView(value);
  return isRecord ? Object.keys(value).map((key) => peek(value, key)) : [];
}

/** A slice of a long string, or a string that was added to, takes no room for the text that the two have in common. */
function overlap(first: unknown, second: unknown): boolean {
  if (typeof first !== 'string' || typeof second !== 'string') return false;
  const [short, long] = first.length < second.length ? [first, second] : [second, first];
  const middle = short.length >> 1;
  return short.length > PROBE_LENGTH * 2 && long.includes(short.slice(middle, middle + PROBE_LENGTH));
}

/** Nothing if one value comes twice, as the others may then be shared too. */
function unsharedBytes(values: unknown[]): number {
  const heavy = values
    .map((value) => (ArrayBuffer.isView(value) ? value.buffer : value))
    .filter((value) => ownBytes(value) > 0);
  return new Set(heavy).size < heavy.length
    ? 0
    : heavy.reduce<number>((sum, value) => sum + ownBytes(value), 0);
}

function sample(collection: unknown[] | Map<unknown, unknown> | Set<unknown>, count: number): unknown[] {
  if (!Array.isArray(collection)) {
    const values = collection.values();
    return Array.from({ length: count }, () => values.next().value);
  }
  const stride = Math.floor(collection.length / count);
  return Array.from({ length: count }, (_, at) =>
    peek(collection, at * stride + Math.floor(random() * stride)),
  );
}

/** Whether a collection and its items take more than `limit` bytes. */
export function outgrows(collection: unknown, limit: number): boolean {
  if (!(Array.isArray(collection) || collection instanceof Map || collection instanceof Set)) return false;
  // The browser's limit on an array's length already stops one of numbers.
  if (Array.isArray(collection) && typeof collection[collection.length - 1] === 'number') return false;
  const size = Array.isArray(collection) ? collection.length : collection.size;
  if (size < SAMPLES.least || size <= (cleared.get(collection) ?? 0)) return false;
  cleared.set(collection, size * 1.05);

  const [one] = Array.isArray(collection) ? [peek(collection, size - 1)] : sample(collection, 1);
  const guess = [one, ...partsOf(one)].reduce<number>((sum, each) => sum + POINTER_BYTES + ownBytes(each), 0);
  if (size * guess <= limit) return false;

  const [other] = Array.isArray(collection) ? [peek(collection, size - 2)] : sample(collection, 2).slice(1);
  const otherParts = [other, ...partsOf(other)];
  if ([one, ...partsOf(one)].some((part, at) => overlap(part, otherParts[at]))) return false;

  const count = Math.min(size, SAMPLES.most, Math.max(SAMPLES.least, Math.floor(SAMPLES.bytes / guess)));
  const items = sample(collection, count);
  const own = unsharedBytes(items);
  const parts = own > 0 ? items.map(partsOf) : [];
  const fields = (parts[0] ?? []).map(
    (_, at) => unsharedBytes(parts.map((each) => each[at])) + count * POINTER_BYTES,
  );
  return (fields.reduce((sum, bytes) => sum + bytes, own) / count) * size > limit;
}
