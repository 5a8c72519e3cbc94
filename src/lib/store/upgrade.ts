/**
 * Upgrades a database from format 1 to format 2. Format 2 reads every row of format 1 as it is, so only the version
 * number changes. A tab that still runs format 1 would stop saving at that moment, so the upgrade waits until none is
 * open.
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

/**
 * Detects tabs of format 1 by announcing a made-up run while holding its lock. Such a tab asks for the lock of each run
 * that it hears of, so it shows in the lock's queue until it closes.
 */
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
