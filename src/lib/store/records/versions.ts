/**
 * Merges concurrent versions of a record. A version records who last set each of its parts and when, and how much of
 * each writer's work it has seen. For each part the latest write wins, unless another version has seen that write and
 * removed the part.
 */
import { interleave } from './interleave';
import { carryLineKeys, splitIntoParts, type LineKeys } from './parts';
import type { Shapes } from './shapes';

type Stamp = [time: number, writer: string];

export interface Version<T extends object = object> {
  value: T;
  time: number;
  /**
   * When and by whom each part was last set, by its key. A part that is not listed is unchanged since the first
   * version.
   */
  stamps?: Record<string, Stamp>;
  /** By writer, the time of the latest change that this version includes. */
  seen?: Record<string, number>;
  /** The parts of the first version that have since been changed or removed. */
  retired?: string[];
  lines?: LineKeys;
}

type Side = Version & { parts: Map<string, unknown> };

export function firstVersion<T extends object>(value: T): Version<T> {
  return { value, time: 0 };
}

export function nextVersion<T extends object>(
  last: Version<T>,
  value: T,
  shapes: Shapes,
  writer: string,
  time = Math.max(Date.now(), last.time + 1),
): Version<T> {
  const before = splitIntoParts(last.value, shapes, last.lines);
  const lines = carryLineKeys(before, value, shapes, `${writer} ${time}`);
  const after = splitIntoParts(value, shapes, lines);
  const isChanged = (key: string): boolean => !isSame(before.get(key), after.get(key));
  const stamps: Version['stamps'] = {};
  for (const key of after.keys()) {
    const stamp: Stamp | undefined = isChanged(key) ? [time, writer] : last.stamps?.[key];
    if (stamp) stamps[key] = stamp;
  }
  const retiring = [...before.keys()].filter((key) => !last.stamps?.[key] && isChanged(key));
  const retired = [...new Set([...(last.retired ?? []), ...retiring])];
  return { value, time, stamps, seen: { ...last.seen, [writer]: time }, retired, lines };
}

/** Merges concurrent versions into one. In a tie, the version that comes first in the list wins. */
export function combine<T extends object>(versions: Version<T>[], shapes: Shapes): Version<T> | undefined {
  if (versions.length < 2) return versions[0];
  const sides = versions.map((each): Side => ({
    ...each,
    parts: splitIntoParts(each.value, shapes, each.lines),
  }));
  const partOf = (key: string): unknown => latest(sides, key)?.parts.get(key);
  const value: Record<string, unknown> = {};
  const { stamps, lines, seen }: Required<Pick<Version, 'stamps' | 'lines' | 'seen'>> = {
    stamps: {},
    lines: {},
    seen: {},
  };

  for (const field of new Set(sides.flatMap((side) => Object.keys(side.value)))) {
    const shape = shapes[field];
    const items = sides
      .map(({ parts }) => [...parts.keys()].filter((key) => key.startsWith(`${field}/`)))
      .reduce((all, more) => interleave(all, more, partOf))
      .filter((key) => partOf(key) !== undefined);
    if (items.length === 0 && partOf(field) === undefined) continue;
    value[field] = shape ? shape.join(items.map(partOf) as never[]) : partOf(field);
    if (shape?.isText) lines[field] = items.map((key) => key.slice(field.length + 1));
    for (const key of [field, ...items]) {
      const stamp = latest(sides, key)?.stamps?.[key];
      if (stamp) stamps[key] = stamp;
    }
  }
  for (const [writer, time] of sides.flatMap((side) => Object.entries(side.seen ?? {})))
    seen[writer] = Math.max(time, seen[writer] ?? 0);
  const retired = [...new Set(sides.flatMap((side) => side.retired ?? []))];
  return {
    value: value as T,
    time: Math.max(...sides.map(({ time }) => time)),
    stamps,
    seen,
    retired,
    lines,
  };
}

/** The version with the winning write of a part, or undefined if the part was removed. */
function latest(sides: Side[], key: string): Side | undefined {
  const timeOf = ({ stamps }: Side): number => stamps?.[key]?.[0] ?? 0;
  const isRemoved = ({ stamps }: Side): boolean => {
    const stamp = stamps?.[key];
    return sides.some(
      ({ parts, seen, retired }) =>
        !parts.has(key) && (stamp ? (seen?.[stamp[1]] ?? 0) >= stamp[0] : retired?.includes(key)),
    );
  };
  return sides
    .filter((side) => side.parts.has(key) && !isRemoved(side))
    .sort((a, b) => timeOf(b) - timeOf(a))[0];
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
