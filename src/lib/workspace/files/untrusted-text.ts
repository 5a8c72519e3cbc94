/**
 * Tracks which files hold untrusted text, which is anything that the user did not type or paste. Code with such text
 * must ask before it uses the network. The stored fields call it `foreign`.
 */
import { newId } from '$lib/base/ids';
import type { UntrustedRevision, Revision } from '$lib/domain/files';
import type { FileTable } from '$lib/store/documents/file-table';
import type { Workspace } from './workspace';

/** The last revision that brought in untrusted text, even if it was pruned. Later typing does not make the file trusted. */
export function lastUntrustedRevision(revisions: Revision[]): UntrustedRevision | undefined {
  const found = revisions.findLast((revision) => isUntrusted(revision) || revision.prunedForeign);
  if (found) return isUntrusted(found) ? found : found.prunedForeign || undefined;
  // If older revisions are gone and none recorded their authors, anyone may have written them.
  const [oldest] = revisions;
  const isAccountedFor = oldest?.number === 1 || revisions.some((each) => each.prunedForeign === false);
  return isAccountedFor ? undefined : oldest;
}

/** A typed file starts empty. One that starts with content was uploaded or converted, though the user is its author. */
function isUntrusted({ author, number, size, foreign }: Revision): boolean {
  return author !== 'user' || (number === 1 && size > 0) || foreign === true;
}

/** Ids that change whenever untrusted text enters the file. Empty if the user typed or pasted all of it. */
export function untrustedTextIds(workspace: Workspace, id: string): string[] {
  const restored = workspace.volumeOf(id).table.restored.get(id);
  return [lastUntrustedRevision(workspace.revisions(id))?.id, restored?.revision].filter(
    (mark) => mark !== undefined,
  );
}

/** Records that untrusted text entered through the editor, such as a dropped file, which would otherwise count as typing. */
export function markUntrusted(workspace: Workspace, id: string): void {
  workspace.volumeOf(id).table.restored.put({ id, revision: newId() });
}

/** Notes on a file's last revision whether its history holds untrusted text. Call it before the history is pruned. */
export function preserveAuthorship(table: FileTable, revisions: Revision[]): void {
  const last = table.revisions.get(revisions.at(-1)?.id ?? '');
  const untrusted = lastUntrustedRevision(revisions);
  if (!last) return;
  table.revisions.put({
    ...last,
    prunedForeign: untrusted ? { id: untrusted.id, author: untrusted.author } : false,
  });
}
