import type { App } from '$lib/app';
import { BackupArchive } from '$lib/backup/backup-archive';
import { planRestore, restore } from '$lib/backup/restore';
import { backupBlob } from '$lib/backup/write';
import { withHandle } from '$lib/base/pool';
import type { Session } from '$lib/workspace/session';

async function filesOf({ workspace }: Session) {
  const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');
  const { blobs } = workspace.volume.store;
  return Promise.all(
    workspace.files.value.map(async ({ id, path }) => ({
      path,
      content: base64(await workspace.read(id)),
      revisions: await Promise.all(
        workspace
          .revisions(id)
          .map(async (revision) => ({ ...revision, content: base64(await blobs.get(revision.hash)) })),
      ),
    })),
  );
}

/** Every listed conversation as a user could see it, with its files and their revisions. */
export async function everythingIn(app: App) {
  await app.store.saved();
  return Promise.all(
    (await app.store.db.list.toArray()).map((row) =>
      withHandle(app.sessions.open(row.id), async (session) => ({
        id: row.id,
        title: row.title,
        meta: session.conversation.meta.value,
        events: session.conversation.tree.all(),
        shown: session.conversation.path.value.map(({ id }) => id),
        spend: session.conversation.spend.value,
        files: await filesOf(session),
      })),
    ),
  );
}

export async function backupOf(app: App) {
  return (await backupBlob(app)).blob;
}

export async function restoreInto(
  { store }: App,
  file: Blob,
  options: { passphrase?: string; revive?: boolean } = {},
) {
  const plan = await planRestore(store, await BackupArchive.open(file), options);
  return { ...(await restore(store, plan, options)), deleted: plan.deleted };
}
