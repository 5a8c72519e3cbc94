import { isAbort } from '$lib/base/errors';
import { mediaTypeOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { baseName } from '$lib/domain/paths';
import { download } from '$lib/ui/kit/download';
import { toast } from '$lib/ui/kit/toast';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import { needsExtracting } from '$lib/workspace/files/readable';
import type { Workspace } from '$lib/workspace/files/workspace';
import { pathOnDisk, refreshFile } from '$lib/workspace/folder/on-disk';

export async function openInCanvas(view: ConversationView, { id }: WorkspaceFile): Promise<void> {
  await refreshFile(view.session.workspace, id);
  view.openInCanvas(id);
  view.closePanel();
}

/** The system's share sheet if it takes this kind of file, else a download. */
export async function openWithSystem(workspace: Workspace, stored: WorkspaceFile): Promise<void> {
  const { id, path } = stored;
  const type = needsExtracting(stored) ? mediaTypeOf(path) : 'text/plain';
  const file = new File([await workspace.read(id)], baseName(path), { type });
  const files = [file];
  if (!('canShare' in navigator) || !navigator.canShare({ files })) return download(file.name, file);
  await navigator.share({ files }).catch((error: unknown) => {
    const cancelled = isAbort(error);
    if (!cancelled) download(file.name, file);
  });
}

export async function copyFullPath(workspace: Workspace, { id, path }: WorkspaceFile): Promise<void> {
  const onDisk = await pathOnDisk(workspace, id);
  await navigator.clipboard.writeText(onDisk ?? path);
  toast(onDisk ? `Copied the path on disk: ${onDisk}` : `Copied the workspace path: ${path}`);
}
