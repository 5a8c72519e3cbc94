/** Operations on several device slots, each in one transaction. */
import type { DeviceSlot } from '../device-slot';
import type { Store } from '../store';

export function getSlots<T>({ db }: Store, slots: DeviceSlot<T>[]): Promise<(T | undefined)[]> {
  return db.device.bulkGet(slots.map(({ key }) => key)) as Promise<(T | undefined)[]>;
}

/** Each slot gets the value at the same index. */
export async function setSlots<T>({ db }: Store, slots: DeviceSlot<T>[], values: T[]): Promise<void> {
  await db.device.bulkPut(
    values,
    slots.map(({ key }) => key),
  );
}

export function deleteSlots<T>({ db }: Store, slots: DeviceSlot<T>[]): Promise<void> {
  return db.device.bulkDelete(slots.map(({ key }) => key));
}
