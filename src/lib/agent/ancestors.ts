import { readRow } from '$lib/store/conversations/rows';
import type { Session } from '$lib/workspace/session';
import type { Services } from './services';

/** The conversation that launched this one, the one that launched that, and so on while they exist. */
export async function ancestorsOf({ store }: Services, { conversation }: Session): Promise<string[]> {
  const ids: string[] = [];
  for (let id = conversation.meta.value.parent; id !== undefined && !ids.includes(id);) {
    const row = await readRow(store, id);
    if (row) ids.push(id);
    id = row?.parent;
  }
  return ids;
}
