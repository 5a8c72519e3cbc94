import type { WorkspaceFile } from '$lib/domain/files';
import { confirm } from '$lib/ui/kit/ask';
import { formatCount } from '$lib/ui/kit/format';
import { toast } from '$lib/ui/kit/toast';
import { eraseDeleted } from '$lib/workspace/deleted-files';
import type { Workspace } from '$lib/workspace/workspace';

export function restoreFile(workspace: Workspace, { id, path }: WorkspaceFile): void {
  workspace.undelete(id);
  const now = workspace.get(id)?.path;
  toast(now === path ? `Restored ${path}` : `Restored ${path} as ${now}, since its name is taken`);
}

/** Erases the files that the user was asked about, and none that was deleted while the question stood. */
export async function askToErase(workspace: Workspace, files: WorkspaceFile[]): Promise<void> {
  const shared = files.filter(({ id }) => workspace.volumeOf(id) !== workspace.volume).length;
  const [only] = files.length === 1 ? files : [];
  const agreed = await confirm({
    title: `Delete ${only?.path ?? formatCount(files.length, 'file')} for good?`,
    message: [
      `${only ? 'Its' : 'Their'} revisions go too. This cannot be undone.`,
      ...(shared > 0 ? [`It includes ${formatCount(shared, 'file')} of the project.`] : []),
    ].join(' '),
    action: 'Delete for good',
    danger: true,
  });
  if (agreed) await eraseDeleted(workspace, files);
}
