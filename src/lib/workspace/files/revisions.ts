import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { Revision, WorkspaceFile } from '$lib/domain/files';
import type { Workspace } from './workspace';

/** The revision from before the last write, unless the user made that write. An agent's edits in one turn count as one. */
export function beforeLastWrite(
  revisions: Revision[],
  path: readonly ConversationEvent[],
): Revision | undefined {
  const last = revisions.at(-1);
  if (!last || last.author === 'user') return undefined;
  const asked = path.findLast(({ kind, time }) => kind === 'user' && time <= last.time)?.time ?? Infinity;
  const inTurn = ({ author, time }: Revision): boolean =>
    last.author === 'agent' && author === 'agent' && time >= asked;
  const earlier = revisions.slice(0, -1);
  return earlier.findLast((revision) => !inTurn(revision)) ?? earlier[0];
}

/** Brings back a revision's content as a new revision. */
export async function restoreRevision(
  workspace: Workspace,
  file: WorkspaceFile,
  { hash }: Revision,
): Promise<void> {
  await workspace.write(file.path, await workspace.volume.store.blobs.get(hash), { author: 'user' });
}
