import type { WorkspaceFile } from '$lib/domain/files';
import { eraseDeleted } from '$lib/workspace/files/deleted-files';
import type { Workspace } from '$lib/workspace/files/workspace';
import { formatCount } from '../kit/format';
import { confirm } from '../kit/overlays/ask';
import { toast } from '../kit/toast';

/** Tells the user which copies remain after pruning or erasing. */
export const REMAINING_COPIES =
  'What a conversation has quoted or sent to a model stays there until you delete it. Branches, other copies and earlier backups keep their own.';

export function restoreFile(workspace: Workspace, { id, path }: WorkspaceFile): void {
  workspace.undelete(id);
  const now = workspace.get(id)?.path;
  toast(now === path ? `Restored ${path}` : `Restored ${path} as ${now}, since its name is taken`);
}

/** Asks, and then erases exactly these files. One that is deleted while the dialog is open is not erased. */
export async function askToErase(workspace: Workspace, files: WorkspaceFile[]): Promise<void> {
  const shared = files.filter(({ id }) => workspace.volumeOf(id) !== workspace.volume).length;
  const [only] = files.length === 1 ? files : [];
  const agreed = await confirm({
    title: `Delete ${only?.path ?? formatCount(files.length, 'file')} for good?`,
    message: [
      `${only ? 'Its' : 'Their'} revisions go too, on this device and on any that sync with it. This cannot be undone.`,
      ...(shared > 0 ? [`It includes ${formatCount(shared, 'file')} of the project.`] : []),
    ]
      .join(' ')
      .concat('\n\n', REMAINING_COPIES),
    action: 'Delete for good',
    danger: true,
  });
  if (agreed) await eraseDeleted(workspace, files);
}
