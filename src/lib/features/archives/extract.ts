import type { WorkspaceFile } from '$lib/domain/files';
import { baseName } from '$lib/domain/paths';
import { addFolder, type AddedFolder, type PackedFile } from '$lib/workspace/files/add-folder';
import type { Workspace } from '$lib/workspace/files/workspace';

/** Stores a zip's unpacked files in a new folder that lies beside the zip and is named after it. */
export function saveExtracted(
  workspace: Workspace,
  zip: WorkspaceFile,
  files: PackedFile[],
  signal?: AbortSignal,
): Promise<AddedFolder> {
  const name = baseName(zip.path).replace(/[\s.]*\.zip$/i, '') || 'archive';
  const folder = zip.path.slice(0, -baseName(zip.path).length) + name;
  // Most zips hold one folder with their own name, which would otherwise be doubled.
  const isWrapped = files.every(({ path }) => path.startsWith(`${name}/`));
  const start = isWrapped ? name.length + 1 : 0;
  const placed = files.map((file) => ({ ...file, path: file.path.slice(start), origin: zip.origin }));
  return addFolder(workspace, workspace.volumeOf(zip.id), folder, placed, signal);
}
