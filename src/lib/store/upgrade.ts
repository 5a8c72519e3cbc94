/**
 * Brings a database of format 1 to format 2. Format 2 reads every row of format 1 as it is, so only the version changes,
 * in one transaction. A tab of format 1 stops saving at that moment, so it waits until none is open.
 */
import { delay } from '$lib/base/async';
import { newId } from '$lib/base/ids';
import { Database, isOlderFormat } from './database';

export type UpgradeStep = 'checking' | 'waiting' | 'upgrading';

const ANSWER_TIMEOUT_MS = 600;
const BLOCKED_AFTER_MS = 2000;

export async function upgrade(name: string, show: (step: UpgradeStep) => void): Promise<void> {
  show('checking');
  await waitForOlderTabs(name, () => show('waiting'));
  show('upgrading');
  const db = new Database(name);
  // A frozen tab answers nothing, but still has the database open.
  const stuck = setTimeout(() => show('waiting'), BLOCKED_AFTER_MS);
  await db.open().finally(() => clearTimeout(stuck));
  db.close();
}

/** A tab of format 1 that hears of a run asks for that run's lock, and so shows in its queue until the tab closes. */
async function waitForOlderTabs(name: string, onFound: () => void): Promise<void> {
  const id = newId();
  const lock = `${name}/run/${id}`;
  const channel = new BroadcastChannel(`${name}/runs`);
  await navigator.locks.request(lock, async () => {
    while (await isOlderFormat(name)) {
      channel.postMessage({ type: 'state', id, state: {} });
      channel.postMessage({ type: 'state', id });
      await delay(ANSWER_TIMEOUT_MS);
      const { pending = [] } = await navigator.locks.query();
      if (!pending.some((request) => request.name === lock)) return;
      onFound();
    }
  });
  channel.close();
}
