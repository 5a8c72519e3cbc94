import { filesAt } from '$lib/domain/conversation/folds';
import type { FileChange } from '$lib/domain/files';
import type { Session } from './session';

/** How the files differ from what they were at the conversation's last message. */
export async function changesSinceLastMessage({ conversation, workspace }: Session): Promise<FileChange[]> {
  await workspace.checkpoint();
  const then = filesAt(conversation.path.value);
  const changes: FileChange[] = [];
  for (const { id, path, revision } of workspace.files.value) {
    const before = then.get(id)?.hash ?? null;
    then.delete(id);
    if (before !== revision.hash)
      changes.push({ id, path, before, hash: revision.hash, revision: revision.number });
  }
  return [
    ...changes,
    ...[...then.values()].map((gone) => ({ ...gone, before: gone.hash, hash: null, revision: 0 })),
  ];
}
