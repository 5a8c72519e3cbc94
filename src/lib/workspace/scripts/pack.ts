/* Code that cannot wait for a read is given the stored rows in one blob, and takes what it needs. */
import type { Pack, PackExtent, Place } from '$lib/sandbox/contents';
import { LIMITS } from '$lib/sandbox/limits';
import type { Workspace } from '../files/workspace';
import { inBatches, isAtHand, readRows, type Source } from './sources';

/** In a workspace that a run could not read whole, larger files are fetched only when they are opened. */
const SMALL_FILE_BYTES = 2 ** 20;
/** The most that is read for a quick pack. */
const QUICK = { files: 400, bytes: 8 * 2 ** 20 };

/** The pack of each workspace's last run, with its places by content and in order. */
const lastPacks = new WeakMap<Workspace, Omit<Pack<Blob>, 'whole'>>();

/** It holds these files' contents and no others, and reads only those that the last pack lacks. */
export async function makePack(
  workspace: Workspace,
  sources: Source[],
  extent: PackExtent,
): Promise<Pack<Blob>> {
  const chosen = choose(sources.filter((source) => isAtHand(workspace, source)));
  const wanted = new Map(chosen.map((source) => [source.key, source]));
  const parts: Blob[] = [];
  const places = new Map<string, Place>();
  let size = 0;
  const place = (key: string, length: number, deflated: boolean): void =>
    void places.set(key, [size, (size += length), deflated]);

  const last = lastPacks.get(workspace);
  const ranges: [number, number][] = [];
  for (const [key, [start, end, deflated]] of last?.places ?? []) {
    if (!wanted.delete(key)) continue;
    place(key, end - start, deflated);
    const range = ranges.at(-1);
    if (range?.[1] === start) range[1] = end;
    else ranges.push([start, end]);
  }
  if (last) for (const [start, end] of ranges) parts.push(last.data.slice(start, end));

  const unread = [...wanted.values()];
  const whole = extent === 'whole' || (unread.length <= QUICK.files && bytesIn(unread) <= QUICK.bytes);
  for (const batch of inBatches(whole ? unread : [])) {
    const rows = await readRows(workspace, batch);
    // A file that cannot be read is left out, and gives its error if the script opens it.
    const read = batch.flatMap(({ key }, at) =>
      rows[at]?.status === 'fulfilled' ? { key, ...rows[at].value } : [],
    );
    for (const { key, data, deflated } of read) place(key, data.length, deflated);
    parts.push(new Blob(read.map(({ data }) => data)));
  }

  const blob = new Blob(parts);
  lastPacks.set(workspace, { data: blob, places });
  const byPath = new Map<string, Place>();
  for (const { key, file } of chosen) {
    const found = places.get(key);
    if (found) byPath.set(file.path, found);
  }
  return { data: blob, places: byPath, whole };
}

function bytesIn(sources: Source[]): number {
  return sources.reduce((sum, { file }) => sum + file.size, 0);
}

function choose(sources: Source[]): Source[] {
  if (bytesIn(sources) <= LIMITS.bytesIn) return sources;
  let room = LIMITS.bytesIn;
  const smallestFirst = sources.toSorted((a, b) => a.file.size - b.file.size);
  const fitting = new Set(
    smallestFirst.filter(({ file }) => file.size <= SMALL_FILE_BYTES && (room -= file.size) >= 0),
  );
  return sources.filter((source) => fitting.has(source));
}
