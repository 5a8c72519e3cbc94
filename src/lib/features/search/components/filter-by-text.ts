import { fold } from '$lib/search/fold';
import { splitQuery } from '$lib/search/query';

/**
 * The items whose text holds every word and quoted phrase of the query, ignoring case and accents.
 * Those that begin with the query come first; otherwise the order is kept.
 */
export function filterByText<T>(items: readonly T[], query: string, textOf: (item: T) => string): T[] {
  const words = splitQuery(query).map(({ text }) => text);
  const wanted = words.join(' ');
  const leading: T[] = [];
  const others: T[] = [];
  for (const item of items) {
    const text = fold(textOf(item));
    if (words.every((word) => text.includes(word))) (text.startsWith(wanted) ? leading : others).push(item);
  }
  return leading.concat(others);
}
