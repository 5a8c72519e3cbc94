import type { FileChange } from '$lib/domain/files';
import type { Session } from '$lib/workspace/session';
import { formatCount } from '../kit/format';
import { toast } from '../kit/toast';

const MAX_NAMED = 6;

export function pathsOf(changes: FileChange[]): string {
  const paths = [...new Set(changes.map(({ path }) => path))];
  const others = paths.length > MAX_NAMED ? paths.splice(MAX_NAMED - 1) : [];
  if (others.length > 0) paths.push(formatCount(others.length, 'more file'));
  return new Intl.ListFormat('en').format(paths);
}

export async function undoChanges({ workspace }: Session, changes: FileChange[]): Promise<void> {
  const erased = changes.filter(({ id, before }) => before !== null && !workspace.get(id));
  const rest = changes.filter((change) => !erased.includes(change));
  const blocked = await workspace.undo(rest);
  const moves = blocked.filter(({ movedFrom }) => movedFrom);
  const edits = blocked.filter(({ movedFrom }) => !movedFrom);
  const outcomes = [
    blocked.length === 0 && rest.length > 0 && `Undid the changes to ${pathsOf(rest)}.`,
    edits.length > 0 &&
      `Some of those lines in ${pathsOf(edits)} have changed since, and were kept. Open the file to review them.`,
    moves.length > 0 && `The move to ${pathsOf(moves)} was not undone, since it was followed by another.`,
    erased.length > 0 && `${pathsOf(erased)} cannot come back, since Deleted files was emptied.`,
  ];
  toast(outcomes.filter(Boolean).join(' '));
}
