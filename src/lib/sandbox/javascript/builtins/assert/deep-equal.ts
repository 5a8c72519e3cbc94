const tagOf = (value: object): string => Object.prototype.toString.call(value);

function keysOf(value: object, strict: boolean): PropertyKey[] {
  const symbols = strict ? Object.getOwnPropertySymbols(value) : [];
  return [
    ...Object.keys(value),
    ...symbols.filter((key) => Object.prototype.propertyIsEnumerable.call(value, key)),
  ];
}

/** What an object holds besides its enumerable properties. */
function contentOf(value: object): unknown {
  if (Array.isArray(value)) return value.length;
  if (value instanceof Error) return [value.name, value.message, value.cause];
  if (value instanceof RegExp || value instanceof URL) return String(value);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof DataView) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return [Date, Number, String, Boolean].some((kind) => value instanceof kind) ? value.valueOf() : undefined;
}

export function isEqual(a: unknown, b: unknown, strict: boolean): boolean {
  // eslint-disable-next-line eqeqeq -- This is what `assert.equal` means.
  return Object.is(a, b) || (!strict && a == b);
}

/** `open` holds the pairs that are being compared, which a cycle comes back to. */
export function isDeepEqual(
  a: unknown,
  b: unknown,
  strict: boolean,
  open = new Map<object, Set<object>>(),
): boolean {
  if (a === b && a !== 0) return true;
  const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;
  if (isPlain(a) || isPlain(b)) return isPlain(a) && isPlain(b) && isEqual(a, b, strict);
  const [left, right] = [a as Record<PropertyKey, unknown>, b as Record<PropertyKey, unknown>];
  if (tagOf(left) !== tagOf(right)) return false;
  if (strict && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
  const partners = open.get(left) ?? new Set();
  if (partners.has(right)) return true;

  open.set(left, partners.add(right));
  const same = (x: unknown, y: unknown): boolean => isDeepEqual(x, y, strict, open);
  const keys = keysOf(left, strict);
  const equal =
    keys.length === keysOf(right, strict).length &&
    keys.every((key) => Object.hasOwn(right, key) && same(left[key], right[key])) &&
    same(contentOf(left), contentOf(right)) &&
    (!(a instanceof Set || a instanceof Map) || haveSameEntries(a, b as typeof a, same));
  partners.delete(right);
  return equal;
}

function haveSameEntries(
  a: Set<unknown> | Map<unknown, unknown>,
  b: Set<unknown> | Map<unknown, unknown>,
  same: (x: unknown, y: unknown) => boolean,
): boolean {
  const unmatched = new Map(b.entries());
  return (
    a.size === b.size &&
    [...a.entries()].every(([key, value]) => {
      if (unmatched.has(key) && same(value, unmatched.get(key))) return unmatched.delete(key);
      for (const [otherKey, other] of unmatched)
        if (same(key, otherKey) && same(value, other)) return unmatched.delete(otherKey);
      return false;
    })
  );
}
