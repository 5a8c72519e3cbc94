/**
 * Merging by field. A value is made of parts: its fields, and the members or lines of some of them. A version notes when
 * each part was last changed, so versions that were written at the same time combine by taking the latest of each part.
 */
import { interleave } from './interleave';
import type { Shapes } from './shapes';

export interface Version<T extends object = object> {
  value: T;
  time: number;
  /** When each part was last set or removed. A part that is not listed is as it was at first. */
  changed: Record<string, number>;
}

/** Past this many, the oldest removals are forgotten. At worst, a device that is long behind brings such a part back. */
const REMEMBERED_REMOVALS = 200;

export function firstVersion<T extends object>(value: T): Version<T> {
  return { value, time: 0, changed: {} };
}

export function nextVersion<T extends object>(
  last: Version<T>,
  value: T,
  shapes: Shapes,
  time = Math.max(Date.now(), last.time + 1),
): Version<T> {
  const [before, after] = [partsOf(last.value, shapes), partsOf(value, shapes)];
  const changed = new Map(Object.entries(last.changed));
  for (const key of new Set([...before.keys(), ...after.keys()]))
    if (!isSame(before.get(key), after.get(key))) changed.set(key, time);
  const removals = [...changed].filter(([key]) => !after.has(key));
  for (const [key] of removals.sort((a, b) => b[1] - a[1]).slice(REMEMBERED_REMOVALS)) changed.delete(key);
  return { value, time, changed: Object.fromEntries(changed) };
}

/** A tie goes to a part that is there over one that is not, and then to the version that comes first. */
export function combine<T extends object>(versions: Version<T>[], shapes: Shapes): Version<T> | undefined {
  if (versions.length < 2) return versions[0];
  const sides = versions.map(({ value, changed }) => ({ changed, parts: partsOf(value, shapes) }));
  const changed: Version['changed'] = {};
  for (const side of sides)
    for (const [key, time] of Object.entries(side.changed)) changed[key] = Math.max(time, changed[key] ?? 0);

  const fields = new Map<string, unknown>();
  const items = new Map<string, unknown[]>();
  const latestOf = (key: string): (typeof sides)[number] | undefined =>
    sides.find((side) => side.changed[key] === changed[key] && side.parts.has(key));
  const keys = sides.map(({ parts }) => [...parts.keys()]);
  for (const key of keys.reduce((all, more) => interleave(all, more, (key) => !!latestOf(key)))) {
    const latest = latestOf(key);
    if (!latest) continue;
    const [field = '', item] = key.split('/');
    if (item) items.set(field, [...(items.get(field) ?? []), latest.parts.get(key)]);
    fields.set(field, latest.parts.get(key));
  }
  const value = [...fields].map(([field, whole]) => [
    field,
    shapes[field]?.join((items.get(field) ?? []) as never[]) ?? whole,
  ]);
  return {
    value: Object.fromEntries(value) as T,
    time: Math.max(...versions.map(({ time }) => time)),
    changed,
  };
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** By key: a field's name, or for one of its items that name, a slash and a fingerprint. */
function partsOf(value: object, shapes: Shapes): Map<string, unknown> {
  const parts = new Map<string, unknown>();
  for (const [field, whole] of Object.entries(value)) {
    const shape = shapes[field];
    parts.set(field, shape ? true : whole);
    const seen = new Map<string, number>();
    for (const [name, part] of shape?.split(whole as never) ?? []) {
      seen.set(name, (seen.get(name) ?? 0) + 1);
      parts.set(`${field}/${fingerprint(`${seen.get(name)} ${name}`)}`, part);
    }
  }
  return parts;
}

/** FNV-1a. It is part of the stored format. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}
