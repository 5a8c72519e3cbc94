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
    return held ? keptChanges(workspace, held) : [];
  });
  if (later.length === 0) return changesIn(events);
  const atOnce = events.flatMap((event) =>
    changesIn([event]).map((change) => ({ change, time: event.time })),
  );
  return [...atOnce, ...later].sort((a, b) => a.time - b.time).map(({ change }) => change);
}

function keptChanges(workspace: Workspace, { files, revisions = [] }: KeptFiles): Timed[] {
  return revisions.flatMap((number, position): Timed | [] => {
    const file = workspace.get(files[position] ?? '');
    if (!file) return [];
    const { id, path, deleted, deletedAt = 0 } = file;
    if (number === null) {
      const { hash: before, number: revision } = file.revision;
      return deleted ? { change: { id, path, hash: null, before, revision }, time: deletedAt } : [];
    }
    const history = workspace.revisions(id);
    const at = history.findIndex((each) => each.number === number && each.author === 'script');
    const [before, kept] = [history[at - 1], history[at]];
    // Without the revision before it, as after a pruning, there is nothing to go back to.
    if (!kept || (!before && number > 1)) return [];
    return {
      change: { id, path, hash: kept.hash, before: before?.hash ?? null, revision: number },
      time: kept.time,
    };
  });
}
