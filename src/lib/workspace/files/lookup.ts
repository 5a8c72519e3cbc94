import type { WorkspaceFile } from '$lib/domain/files';
import { decodePath } from '$lib/domain/links';

/** A workspace, or its files as they were at some time. */
export interface FileListing {
  files: { value: readonly WorkspaceFile[] };
}

/** The file at a path that came from a link, and so may not be a valid path at all. */
export function fileAt(workspace: FileListing, path: string): WorkspaceFile | undefined {
  const wanted = path.normalize('NFC');
  const files = workspace.files.value;
  // A downloaded file can have escapes such as %20 in its name, and those in a link have been decoded.
  return files.find((file) => file.path === wanted) ?? files.find((file) => decodePath(file.path) === wanted);
}
