import type { Run } from '$lib/agent/run';
import { exactText } from '$lib/base/text';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { filesAt } from '$lib/domain/conversation/folds';
import type { WorkspaceFile } from '$lib/domain/files';
import { isSavedToolOutput } from '$lib/workspace/files/tool-output';
import { filesWrittenSince } from '$lib/workspace/files/written-since';
import type { Goal } from './model';

/** A file that was made, edited, renamed or deleted for a goal. */
export interface ChangedFile {
  /** The file before the agent's work. Undefined if it is new. */
  before?: { path: string; hash: string };
  /** Undefined if it is deleted. */
  file?: WorkspaceFile;
}

const PYTHON_CACHE = /(^|\/)(__pycache__|\.pytest_cache)\//;

/** The index of the event that began the path's last goal. */
export function startOfGoal(path: readonly ConversationEvent[]): number {
  return path.findLastIndex((event) => event.kind === 'goal' && event.change.action === 'start');
}

/** The files changed since the goal began. A revision that the user has saved since then counts as the original. */
export async function changedFilesFor(
  { session: { workspace }, path }: Run,
  { since }: Goal,
): Promise<ChangedFile[]> {
  await workspace.checkpoint();
  const atStart = filesAt(path.slice(0, startOfGoal(path)));
  const written = new Set(filesWrittenSince(workspace, since).map(({ id }) => id));
  const ids = new Set([...atStart.keys(), ...written]);
  return [...ids].flatMap((id): ChangedFile | [] => {
    const file = workspace.get(id);
    const known = atStart.get(id);
    const original = workspace
      .revisions(id)
      .findLast(({ time, author }) => time <= since || (author !== 'agent' && author !== 'script'));
    const [oldPath, hash] = [known?.path ?? file?.path, original?.hash ?? known?.hash];
    const before = oldPath && hash ? { path: oldPath, hash } : undefined;
    if (isSavedToolOutput(file) || PYTHON_CACHE.test(oldPath ?? '')) return [];
    if (!file || file.deleted) return before ? { before } : [];
    return before?.path === file.path && before.hash === file.revision.hash ? [] : { before, file };
  });
}

/** Undefined for what is not UTF-8 text, and for an original that has been pruned. */
export function originalText({ services }: Run, { before }: ChangedFile): Promise<string | undefined> {
  if (!before) return Promise.resolve(undefined);
  return services.store.blobs.get(before.hash).then(exactText, () => undefined);
}
