import { spansOf } from '$lib/domain/conversation/folds';
import { resultsOf, type ReplyItem } from '$lib/domain/conversation/transcript';
import type { FileChange, KeptFiles } from '$lib/domain/files';
import { withOriginal } from '$lib/workspace/files/overwritten';
import type { Workspace } from '$lib/workspace/files/workspace';
import { changesBy } from '$lib/workspace/reply-changes';

export interface NetChange extends Pick<FileChange, 'id' | 'path' | 'movedFrom' | 'before' | 'hash'> {
  /** The id of a deleted file that had this path. `before` is its content. */
  replaces?: string;
}

/** What a reply did to files, oldest first. */
export function replyChanges(
  workspace: Workspace,
  reply: ReplyItem,
  kept: readonly KeptFiles[],
): NetChange[] {
  return changesBy(workspace, resultsOf(reply), kept).map((change) => withOriginal(workspace, change));
}

/** One change for each file that ends up different. A file that was deleted and written again counts as changed. */
export function netChanges(changes: NetChange[]): NetChange[] {
  const all = [...spansOf(changes).values()]
    .map(([first, { id, path, hash }]) => {
      return { id, path, hash, before: first.before, movedFrom: first.movedFrom ?? first.path };
    })
    .filter(({ before, hash }) => before !== null || hash !== null);
  const deleted = new Map(
    all.filter(({ hash }) => hash === null).map((change) => [change.movedFrom, change]),
  );
  const written = all.flatMap(({ movedFrom, ...change }): NetChange[] => {
    if (change.hash === null) return [];
    if (change.before !== null) return [movedFrom === change.path ? change : { ...change, movedFrom }];
    const replaced = deleted.get(change.path);
    deleted.delete(change.path);
    return [replaced ? { ...change, before: replaced.before, replaces: replaced.id } : change];
  });
  return [
    ...written.filter(({ before, hash, movedFrom }) => before !== hash || movedFrom),
    ...[...deleted.values()].map(({ movedFrom, ...change }) => ({ ...change, path: movedFrom })),
  ];
}
