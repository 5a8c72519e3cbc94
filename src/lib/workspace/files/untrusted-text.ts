/** Only what the user typed or pasted is their own. All else is foreign, and as code it asks before it uses the network. */
import { newId } from '$lib/base/ids';
import type { UntrustedRevision, Revision } from '$lib/domain/files';
import type { FileTable } from '$lib/store/documents/file-table';
import type { Workspace } from './workspace';

/** The last revision that is not the user's own, which may have been pruned. Typing after it does not clear it. */
export function lastUntrustedRevision(revisions: Revision[]): UntrustedRevision | undefined {
  const found = revisions.findLast((revision) => isForeign(revision) || revision.prunedForeign);
  if (found) return isForeign(found) ? found : found.prunedForeign || undefined;
  // Revisions that went without leaving a note may have been anyone's.
  const [oldest] = revisions;
  const isAccountedFor = oldest?.number === 1 || revisions.some((each) => each.prunedForeign === false);
  return isAccountedFor ? undefined : oldest;
}

/** Typing starts from an empty file. One that starts with content was uploaded or converted, though the user is its author. */
function isForeign({ author, number, size, foreign }: Revision): boolean {
  return author !== 'user' || (number === 1 && size > 0) || foreign === true;
}

/** Ids that change whenever foreign text enters the file. There are none if all of it is the user's own. */
export function untrustedTextIds(workspace: Workspace, id: string): string[] {
  const restored = workspace.volumeOf(id).table.restored.get(id);
  return [lastUntrustedRevision(workspace.revisions(id))?.id, restored?.revision].filter(
    (mark) => mark !== undefined,
  );
}

/** For foreign text that enters through the editor, and would pass for typing. */
export function markUntrusted(workspace: Workspace, id: string): void {
  workspace.volumeOf(id).table.restored.put({ id, revision: newId() });
}

/** Call it before all but the last of a file's revisions are pruned, so that the last remembers who wrote them. */
export function preserveAuthorship(table: FileTable, revisions: Revision[]): void {
  const last = table.revisions.get(revisions.at(-1)?.id ?? '');
  const foreign = lastUntrustedRevision(revisions);
  if (!last) return;
  table.revisions.put({
    ...last,
    prunedForeign: foreign ? { id: foreign.id, author: foreign.author } : false,
  });
}
