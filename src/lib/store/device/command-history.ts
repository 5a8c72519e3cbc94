/** The commands that were typed in a conversation's terminal. They stay on this device, and go with the conversation. */
import type { DeviceSlot } from '../device-slot';
import type { Store } from '../store';

const PREFIX = 'command-history/';

/** `doc` is the conversation's document. The oldest command comes first. */
export function commandHistory(store: Store, doc: string): DeviceSlot<string[]> {
  return store.slot(PREFIX + doc);
}

export async function forgetHistoriesOfDeleted({ db }: Store): Promise<void> {
  const keys = await db.device.where(':id').startsWith(PREFIX).primaryKeys();
  const docs = await db.docs.bulkGet(keys.map((key) => key.slice(PREFIX.length)));
  await db.device.bulkDelete(keys.filter((_, index) => docs[index]?.deleted));
}
