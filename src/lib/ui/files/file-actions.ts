import Download from '@lucide/svelte/icons/download';
import Pencil from '@lucide/svelte/icons/pencil';
import SquarePen from '@lucide/svelte/icons/square-pen';
import Trash from '@lucide/svelte/icons/trash-2';
import { messageOf } from '$lib/base/errors';
import type { Revision, WorkspaceFile } from '$lib/domain/files';
import { baseName } from '$lib/domain/paths';
import { obtainOriginal } from '$lib/workspace/checkout/download/lookup';
import type { FileReader } from '$lib/workspace/files/readable';
import type { Workspace } from '$lib/workspace/files/workspace';
import { download } from '../kit/download';
import { promptText } from '../kit/overlays/ask';
import { toast } from '../kit/toast';
import type { MenuItem } from '../kit/types';

export function fileMenu(
  workspace: Workspace,
  file: WorkspaceFile,
  onedit?: (fileId: string) => void,
): MenuItem[] {
  return [
    onedit && { label: 'Open in canvas', icon: SquarePen, onselect: () => onedit(file.id) },
    { label: 'Rename', icon: Pencil, onselect: () => rename(workspace, file) },
    { label: 'Download', icon: Download, onselect: () => downloadFile(workspace, file) },
    { separator: true },
    { label: 'Delete', icon: Trash, danger: true, onselect: () => remove(workspace, file) },
  ];
}

/** Reads one revision, whatever has become of its file since. */
export function revisionReader({ volume }: Workspace, { hash }: Revision): FileReader {
  const { blobs } = volume.store;
  return { volume, read: () => blobs.get(hash), readText: () => blobs.text(hash) };
}

/** Downloads a file unchanged. Keys in it are not removed, because the user chose this one file and needs it to work. */
export async function downloadFile(workspace: FileReader, { id, path }: WorkspaceFile): Promise<void> {
  download(baseName(path), new Blob([await workspace.read(id)]));
}

async function rename(workspace: Workspace, file: WorkspaceFile): Promise<void> {
  function validate(path: string): string | undefined {
    try {
      const other = workspace.find(path);
      if (other && other.id !== file.id) return `There is already a file named ${other.path}.`;
    } catch (error) {
      return messageOf(error);
    }
  }
  const path = await promptText({
    title: 'Rename file',
    label: 'Path',
    action: 'Rename',
    value: file.path,
    validate,
  });
  if (!path) return;
  await obtainOriginal(workspace, file.path);
  workspace.rename(file.id, path);
}

async function remove(workspace: Workspace, { id, path }: WorkspaceFile): Promise<void> {
  await obtainOriginal(workspace, path);
  workspace.delete(id);
  toast(`Deleted ${path}`, {
    action: { label: 'Undo', onselect: () => workspace.undelete(id) },
    watch: (dismiss) =>
      workspace.files.subscribe(() => {
        if (!workspace.get(id)?.deleted) dismiss();
      }),
  });
}
