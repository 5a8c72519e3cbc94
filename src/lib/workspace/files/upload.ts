import type { Bytes } from '$lib/base/bytes';
import { checkFileSize, type WorkspaceFile } from '$lib/domain/files';
import type { Workspace } from './workspace';

export async function readUpload(file: File): Promise<Bytes> {
  checkFileSize(file.name, file.size);
  const buffer = await file.arrayBuffer().catch((cause: unknown) => {
    throw new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`, { cause });
  });
  return new Uint8Array(buffer);
}

/** Adds a user's file byte for byte, as untrusted text. It never replaces a file: a name that is taken gets a suffix. */
export async function upload(workspace: Workspace, name: string, bytes: Bytes): Promise<WorkspaceFile> {
  const { change } = await workspace.write(workspace.freePath(name), bytes, { author: 'user' });
  return workspace.get(change.id) as WorkspaceFile;
}
