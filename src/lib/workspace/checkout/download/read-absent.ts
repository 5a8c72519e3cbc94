import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { isDownloadable } from '$lib/domain/checkout';
import type { Workspace } from '../../files/workspace';
import { absentFiles } from '../changes';
import { workingTreeOf } from '../checkout';
import { checkTotalSize } from '../open/limits';
import { describeAbsence } from './absence';
import { readBaseFile } from './download';

/** The files of a repository that could not be read. */
export interface Lack {
  count: number;
  /** Why the first of them could not, in whole sentences. */
  reason: string;
}

/**
 * Gives `take` each file of the base that is not in the workspace, which stays as it is. It stops at the first failed
 * download, since the others would fail alike. What the user left out of a folder or a zip is no lack.
 */
export async function readAbsentFiles(
  workspace: Workspace,
  take: (path: string, content: Bytes) => Promise<void>,
  signal?: AbortSignal,
): Promise<Lack | undefined> {
  const tree = workingTreeOf(workspace);
  if (!tree) return undefined;
  const absent = absentFiles(tree).filter(({ absence }) => absence !== 'excluded');
  const wanted = absent.filter(isDownloadable);
  let count = absent.length;
  try {
    checkTotalSize('The repository', wanted);
    for (const file of wanted) {
      await take(tree.prefix + file.path, await readBaseFile(tree, file, { signal }));
      count--;
    }
  } catch (error) {
    signal?.throwIfAborted();
    return { count, reason: messageOf(error) };
  }
  const unreadable = absent.find((file) => !isDownloadable(file));
  return unreadable && { count, reason: describeAbsence(unreadable) };
}
