/** What a user does to a conversation's first file, as jobs for `Device.in`. */
import { withHandle } from '$lib/base/pool';
import { deletedFiles, eraseDeleted } from '$lib/workspace/files/deleted-files';
import { prune } from '$lib/workspace/files/prune';
import { startReview } from '$lib/workspace/files/review';
import type { Session } from '$lib/workspace/session';
import { fileOf, type Device } from './replicas';

/** Types `text` in place of `old`, or at the start. Without `pause`, it is in no revision yet. */
export const type =
  (text: string, old = '', pause = true) =>
  async (session: Session) => {
    await withHandle(session.workspace.openCanvas(fileOf(session).id), (canvas) => {
      const at = canvas.text.toJSON().indexOf(old);
      if (old) canvas.text.delete(at, old.length);
      canvas.text.insert(at, text);
    });
    if (pause) await session.workspace.checkpoint();
  };

export const open = (session: Session) =>
  withHandle(session.workspace.openCanvas(fileOf(session).id), () => undefined);

export const pruneFile = (session: Session) => prune(session.workspace, fileOf(session).id);

/** Deletes every file, and empties Deleted files. */
export function erase({ workspace }: Session) {
  for (const { id } of workspace.files.value) workspace.delete(id);
  return eraseDeleted(workspace, deletedFiles(workspace));
}

/** The text of each file and of what it offers. Every revision must be readable too. */
export function textsOn(device: Device) {
  return device.in('c', async ({ workspace }) => {
    await workspace.volume.reconcile();
    await workspace.checkpoint();
    const texts: string[] = [];
    for (const { id } of workspace.files.value) {
      for (const { hash } of workspace.revisions(id)) await device.app.store.blobs.get(hash);
      texts.push(await workspace.readText(id));
      for (const offer of workspace.proposals(id)) texts.push((await startReview(workspace, offer)).proposed);
    }
    return texts;
  });
}
