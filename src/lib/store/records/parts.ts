/**
 * A part is the unit of merging: a field, or one member or line of a field that has a shape. Each part has a key that
 * all devices agree on.
 */
import type { Shapes } from './shapes';

/**
 * By field, the keys of a text's lines. Without them, a line's key is made from its text, as a set member's always is.
 */
export type LineKeys = Record<string, string[]>;

/** A field's key is its name. That of a member or a line is the field's name, a slash and a fingerprint. */
export function splitIntoParts(value: object, shapes: Shapes, lines: LineKeys = {}): Map<string, unknown> {
  const parts = new Map<string, unknown>();
  for (const [field, whole] of Object.entries(value)) {
    const shape = shapes[field];
    parts.set(field, shape ? true : whole);
    const counts = new Map<string, number>();
    for (const [at, [name, part]] of (shape?.split(whole as never) ?? []).entries()) {
      counts.set(name, (counts.get(name) ?? 0) + 1);
      parts.set(`${field}/${lines[field]?.[at] ?? fingerprint(`${counts.get(name)} ${name}`)}`, part);
    }
  }
  return parts;
}

/**
 * Gives keys to the lines of an edited value. Lines can repeat, so their text cannot identify them: an unchanged line
 * keeps its key, and any other gets a new key made from `salt`.
 */
export function carryLineKeys(
  before: Map<string, unknown>,
  value: object,
  shapes: Shapes,
  salt: string,
): LineKeys {
  const keys: LineKeys = {};
  for (const [field, text] of Object.entries(value)) {
    const shape = shapes[field];
    if (!shape?.isText) continue;
    const old = [...before].filter(([key]) => key.startsWith(`${field}/`));
    const oldLines = old.map(([, line]) => (line as string).trim());
    const lines = shape.split(text as never).map(([name]) => name);
    keys[field] = matchLines(oldLines, lines).map(
      (from, at) => old[from]?.[0].slice(field.length + 1) ?? fingerprint(`${salt} ${at}`),
    );
  }
  return keys;
}

/** For each line, its index among the old ones, or -1. The start and the end that did not change are matched first. */
function matchLines(old: string[], lines: string[]): number[] {
  const most = Math.min(old.length, lines.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === lines[start]) start++;
  while (start + end < most && old.at(-1 - end) === lines.at(-1 - end)) end++;
  const free: (string | undefined)[] = old.slice(0, old.length - end);
  return lines.map((line, at) => {
    if (at < start) return at;
    if (at >= lines.length - end) return at + old.length - lines.length;
    const from = free.indexOf(line, start);
    if (from >= 0) free[from] = undefined;
    return from;
  });
}

/** FNV-1a. It is part of the stored format. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}
