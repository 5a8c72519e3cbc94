import type { StoredObject } from '../bucket/bucket';
import { DamagedObject, type Vault } from './vault';

/** A head is the only object that a device rewrites. It tells the other devices which batches to download. */
export interface Head<Presence> {
  /** Identifies one run of sync on the device, from a start to a stop. */
  session: string;
  /** How many batches the session has written. */
  batches: number;
  /** How many repairs have been requested, on any device. */
  repairs: number;
  /** When the head was written, by the writer's clock. It rises with each head of a session. */
  time: number;
  presence: Presence;
  /** Set only in a head that a removal copied: when its device last wrote it, by the server's clock. */
  seen?: number;
}

/** A head as the bucket lists it, with its contents. */
export interface SeenHead<Presence> extends StoredObject {
  /** Missing when the object is damaged. */
  head?: Head<Presence>;
}

export function headName(device: string): string {
  return `heads/${device}`;
}

/** Marks a folder whose key has been replaced. A format 1 release takes a key change for damage, but stops at this. */
export const CLOSED = headName('0');

/** A key change is stored among the heads, so that every poll finds it. A key's id is longer than a device's. */
export function isKeyChange({ name }: StoredObject): boolean {
  return /^heads\/[\da-f]{32}$/.test(name);
}

/** Reads every device's head. It downloads only those that differ from `before`. */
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
