/** The groups that were made before, by their last part. */
const known = new WeakMap<object, object[]>();

/**
 * Splits the parts of a growing text, which are replaced only at its end. A group that has not changed keeps
 * its identity, and so costs nothing to show again.
 */
export function groupsOf<Part extends object>(parts: Part[], size: number): Part[][] {
  return Array.from({ length: Math.ceil(parts.length / size) }, (_, index) => {
    const fresh = parts.slice(index * size, (index + 1) * size);
    const last = fresh.at(-1) ?? fresh;
    if (known.get(last)?.length !== fresh.length) known.set(last, fresh);
    return known.get(last) as Part[];
  });
}
