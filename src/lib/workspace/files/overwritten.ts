import type { FileChange } from '$lib/domain/files';
import { PROJECT_FOLDER } from '$lib/domain/paths';
import type { Workspace } from './workspace';

/**
 * A write over a repository's file that was never downloaded is logged as making a new file, since the earlier content
 * is not known then. Once that has been downloaded, this gives the change its true `before`.
 */
export function withOriginal<Change extends Pick<FileChange, 'id' | 'path' | 'hash' | 'before'>>(
  workspace: Workspace,
  change: Change,
): Change {
  if (change.before !== null) return change;
  const volume = workspace.volumeOf(change.id);
  // The path is the change's, since the file may have moved.
  const path = change.path.slice(volume === workspace.volume ? 0 : PROJECT_FOLDER.length);
  const download = volume.table.downloads.get(path);
  const isReplacement = download?.replacedBy === change.id && download.hash !== change.hash;
  return isReplacement ? { ...change, before: download.hash } : change;
}
