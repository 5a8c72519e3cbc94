import type { ConversationEvent } from '$lib/domain/conversation/events';
import { changesIn } from '$lib/domain/conversation/folds';
import type { FileChange, KeptFiles } from '$lib/domain/files';
import type { Workspace } from './files/workspace';

interface Timed {
  change: FileChange;
  time: number;
}

/** What these events did to files, oldest first. A script whose changes were held back counts once the user keeps them. */
export function changesBy(
  workspace: Workspace,
  events: readonly ConversationEvent[],
  kept: readonly KeptFiles[],
): FileChange[] {
  const later = events.flatMap((event) => {
    const held = event.kind === 'tool-result' && kept.find(({ id }) => id === event.leftovers);
    return held ? held.files.flatMap((id) => keptChange(workspace, id, event.time) ?? []) : [];
  });
  if (later.length === 0) return changesIn(events);
  const atOnce = events.flatMap((event) =>
    changesIn([event]).map((change) => ({ change, time: event.time })),
  );
  return [...atOnce, ...later].sort((a, b) => a.time - b.time).map(({ change }) => change);
}

/** Keep files notes only the ids of its files, so the change is the first that a script made after the run. */
function keptChange(workspace: Workspace, id: string, since: number): Timed | undefined {
  const file = workspace.get(id);
  if (!file) return undefined;
  const { path, deleted, deletedAt = since } = file;
  const revisions = workspace.revisions(id);
  const at = revisions.findIndex(({ author, time }) => author === 'script' && time >= since);
  const { hash, number: revision, time } = revisions[at] ?? file.revision;
  if (at >= 0) return { change: { id, path, hash, before: revisions[at - 1]?.hash ?? null, revision }, time };
  return deleted ? { change: { id, path, hash: null, before: hash, revision }, time: deletedAt } : undefined;
}
