/** Finds text that a model quoted with other quotation marks, dashes or spaces than the file has. */
import { diffArrays } from 'diff';

/** A character with its accents, an ellipsis, or a line end with the spaces before it. */
const UNIT = /\.\.\.|(?<![ \t])[ \t]+\r?\n|\r\n|\P{M}\p{M}*|\p{M}+/gu;
const LOOK_ALIKES: [RegExp, string][] = [
  [/^[‘’‚‛′]$/, "'"],
  [/^[“”„‟″«»]$/, '"'],
  [/^[\u2010-\u2015\u2212]$/, '-'],
  [/^\p{Zs}$/u, ' '],
  [/^…$/, '...'],
  [/\n$/, '\n'],
];
const SEPARATOR = '\0';
const MAX_CHANGED_UNITS = 2000;

const unitsOf = (text: string): string[] => text.match(UNIT) ?? [];

function plainUnit(unit: string): string {
  if (unit.length === 1 && unit < '\x7f') return unit;
  return LOOK_ALIKES.find(([pattern]) => pattern.test(unit))?.[1] ?? unit.normalize();
}

function searchable(units: string[]): string {
  return SEPARATOR + units.map(plainUnit).join(SEPARATOR) + SEPARATOR;
}

/**
 * Replaces the one place that looks like `quoted`. Whatever the replacement leaves as it was quoted keeps the file's
 * own characters. Undefined if there is not exactly one such place.
 */
export function replaceLookAlike(text: string, quoted: string, replacement: string): string | undefined {
  const [units, old] = [unitsOf(text), unitsOf(quoted)];
  const [haystack, needle] = [searchable(units), searchable(old)];
  const found = haystack.indexOf(needle);
  if (found < 0 || haystack.includes(needle, found + 1)) return undefined;
  const changes = diffArrays(old, unitsOf(replacement), { maxEditLength: MAX_CHANGED_UNITS });
  if (!changes) return undefined;

  let at = haystack.slice(0, found).split(SEPARATOR).length - 1;
  const pieces = [units.slice(0, at)];
  for (const { added, removed, value } of changes) {
    if (added) pieces.push(value);
    else if (!removed) pieces.push(units.slice(at, at + value.length));
    if (!added) at += value.length;
  }
  return [...pieces, units.slice(at)].map((piece) => piece.join('')).join('');
}
