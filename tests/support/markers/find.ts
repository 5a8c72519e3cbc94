import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import { readFiles, readStores, type Place } from './places';
import { startWorld, type World } from './world';

export interface Row {
  /** Puts the marker into the data. */
  plant?(world: World, marker: string): unknown;
  /** Takes it out again as a user would, once it has reached the bucket. */
  remove?(world: World): unknown;
  /** For data that is there from the start. Without it, the marker is made from the row's name. */
  marker?: string;
  in: readonly Place[];
}

/** The agent searches its files for this word, so that it is sent every marker that it can reach. */
const WORD = 'MARK';

/** Gives the places that hold each row's marker, sorted. */
export async function findMarkers(rows: Record<string, Row>, { quoted }: { quoted: string[] }) {
  const markerOf = (name: string) =>
    rows[name]!.marker ?? WORD + createHash('sha256').update(name).digest('hex').slice(0, 24);
  const world = await startWorld();
  for (const [name, { plant }] of Object.entries(rows)) await plant?.(world, markerOf(name));

  await world.sync();
  const { bucket } = await readStores(world);
  for (const [name, { remove }] of Object.entries(rows)) {
    if (remove) expect(bucket.includes(markerOf(name)), `${name} was never in the bucket`).toBe(true);
    await remove?.(world);
  }

  await world.use(WORD);
  await world.sync();
  // A quote is ordinary text to the device and the bucket, so those are read first.
  const stores = await readStores(world);
  await world.quote(quoted.map(markerOf).join(' '));
  const places = Object.entries({ ...world.requests, ...stores, ...(await readFiles(world)) });
  const placesOf = (name: string) =>
    places.flatMap(([place, text]) => (text.includes(markerOf(name)) ? place : []));
  return Object.fromEntries(Object.keys(rows).map((name) => [name, placesOf(name).sort()]));
}
