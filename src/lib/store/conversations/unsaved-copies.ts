/** A copy shares its source's blobs. Until the copy is committed, deleting the source would take those blobs with it. */
import type { Store } from '../store';

const LOCK = 'copying';

/** Saves a copy in one commit, and makes every tab's deletions wait for that. */
export async function copyAtomically(store: Store, job: () => Promise<void>): Promise<void> {
  await navigator.locks.request(store.lockName(LOCK), async () => {
    await store.atomically(job);
    await store.flush();
  });
}

/** Commits what is unsaved, before a deletion. A copy that storage is too full for takes its blobs into memory. */
export async function secureCopies(store: Store): Promise<void> {
  await navigator.locks.request(store.lockName(LOCK), () => store.flush());
  const shared = store.blobs.unsaved.filter(({ row }) => !row);
  const rows = await store.blobs.rows(shared.map(({ hash }) => hash));
  for (const [at, { doc }] of shared.entries()) if (rows[at]) store.blobs.putPacked(doc, rows[at]);
}
