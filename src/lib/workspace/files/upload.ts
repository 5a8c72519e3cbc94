import type { Bytes } from '$lib/base/bytes';
import { checkFileSize, type FileOrigin, type WorkspaceFile } from '$lib/domain/files';
import type { Workspace } from './workspace';

export async function readUpload(file: File): Promise<Bytes> {
  checkFileSize(file.name, file.size);
  const buffer = await file.arrayBuffer().catch((cause: unknown) => {
    throw new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`, { cause });
  });
  return new Uint8Array(buffer);
}

/** A name's ending such as `.2024` or `.12345v2` is no extension. */
const EXTENSION = /\.\d?[a-z][a-z\d]*$/i;

/** Gives a document or a picture that has no extension its own, since a file's name decides how it opens. */
export async function withExtension(name: string, bytes: Bytes): Promise<string> {
  if (EXTENSION.test(name)) return name;
  const format = await import('../formats/true-format')
    .then(({ binaryFormatOf }) => binaryFormatOf(bytes))
    // A file is worth keeping under its own name too.
    .catch(() => undefined);
  return format && !format.saveAs ? `${name}.${format.extension}` : name;
}

/** Adds a user's file byte for byte, as untrusted text. It never replaces a file: a name that is taken gets a suffix. */
export async function upload(
  workspace: Workspace,
  name: string,
  bytes: Bytes,
  origin?: FileOrigin,
): Promise<WorkspaceFile> {
  const path = await withExtension(name, bytes);
  const { change } = await workspace.write(workspace.freePath(path), bytes, { author: 'user', origin });
  return workspace.get(change.id) as WorkspaceFile;
}
