import type { StoredObject } from '../backends/s3/s3-bucket';
import { DamagedObject, type Vault } from './vault';

/** The one object that a device rewrites. It tells the others which batches to ask for. */
export interface Head<Presence> {
  session: string;
  /** How many batches the session has written. */
  batches: number;
  /** How many repairs have been asked for, on any device. */
  repairs: number;
  /** By the writer's clock, and higher with each head of a session. */
  time: number;
  presence: Presence;
  /** Only in a copy that a removal made: when the device itself last wrote its head, by the server's clock. */
  seen?: number;
}

export interface SeenHead<Presence> extends StoredObject {
  /** Missing when the object is damaged. */
  head?: Head<Presence>;
}

export function headName(device: string): string {
  return `heads/${device}`;
}

/** Marks a folder whose key has been replaced. Format 1 takes a key change for damage, but stops at this. */
export const CLOSED = headName('0');

/** A key change lies among the heads, so that a poll finds it. A key's id is longer than a device's. */
export function isKeyChange({ name }: StoredObject): boolean {
  return /^heads\/[\da-f]{32}$/.test(name);
}

/** Every device's head. When none has changed since `before`, this is one request. */
export async function readHeads<Presence>(
  vault: Vault,
  before: ReadonlyMap<string, SeenHead<Presence>>,
  listed?: StoredObject[],
): Promise<Map<string, SeenHead<Presence>>> {
  const heads = new Map<string, SeenHead<Presence>>();
  for (const object of listed ?? (await vault.list(headName('')))) {
    if (isKeyChange(object) || object.name === CLOSED) continue;
    const device = object.name.slice(headName('').length);
    const known = before.get(device);
    const seen = known?.version === object.version ? known : await readHead<Presence>(vault, object);
    if (seen) heads.set(device, seen);
  }
  return heads;
}

async function readHead<Presence>(
  vault: Vault,
  object: StoredObject,
): Promise<SeenHead<Presence> | undefined> {
  try {
    const read = await vault.read<Head<Presence>>(object.name);
    return read && { ...object, head: read.value };
  } catch (error) {
    if (error instanceof DamagedObject) return object;
    throw error;
  }
}
