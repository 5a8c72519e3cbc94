/** What the user can do with a file of a checkout's base that the workspace does not have. */
import { isDownloadable, type BaseFile } from '$lib/domain/checkout';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { describeAbsence } from '$lib/workspace/checkout/download/absence';
import { deletedFiles } from '$lib/workspace/files/deleted-files';
import type { Workspace } from '$lib/workspace/files/workspace';
import { idleUntil } from '../kit/actions';
import { toast } from '../kit/toast';
import { restoreFile } from './deleted-actions';

/** A word or two on why a file is absent, for its row. */
export function absenceLabel(file: BaseFile): string {
  if (isDownloadable(file)) return 'not downloaded';
  const labels: Record<string, string> = {
    link: 'link',
    submodule: 'submodule',
    lfs: 'Git LFS',
    'too-large': 'too large',
  };
  return labels[file.absence ?? ''] ?? 'left out';
}

/** Downloads an absent file and gives its id, or tells the user why it cannot be opened. */
export async function fetchAbsentFile(workspace: Workspace, file: BaseFile): Promise<string | undefined> {
  const tree = workingTreeOf(workspace);
  if (!tree || !isDownloadable(file)) return void toast(describeAbsence(file));
  const { downloadFile } = await import('$lib/workspace/checkout/download/download');
  const onWait = (wait?: number): void =>
    void (wait && toast(`${file.path} waits for the host’s rate limit.`));
  return (await idleUntil(downloadFile(tree, file.path, undefined, onWait))).id;
}

/** Brings a deleted file back as it last was. One that was renamed or erased comes back as the base has it. */
export async function restoreBaseFile(
  workspace: Workspace,
  path: string,
  { hash = '' }: BaseFile,
): Promise<void> {
  if (workspace.find(path)) return;
  const deleted = deletedFiles(workspace).find((file) => file.path === path);
  if (deleted) return restoreFile(workspace, deleted);
  const content = await workspace.volume.store.blobs.get(hash);
  await workspace.write(path, content, { author: 'import' });
  toast(`Restored ${path}`);
}
