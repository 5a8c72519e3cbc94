const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/**
 * The items whose text holds every word of the query, ignoring case and accents.
 * Those that begin with the query come first; otherwise the order is kept.
 */
export function matching<T>(items: readonly T[], query: string, textOf: (item: T) => string): T[] {
  const wanted = fold(query.trim());
  if (!wanted) return [...items];
  const words = wanted.split(/\s+/);
  const leading: T[] = [];
  const others: T[] = [];
  for (const item of items) {
    const text = fold(textOf(item));
    if (words.every((word) => text.includes(word))) (text.startsWith(wanted) ? leading : others).push(item);
  }
  return leading.concat(others);
}
