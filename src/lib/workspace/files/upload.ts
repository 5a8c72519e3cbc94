import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { checkFileCount, checkFileSize, type FileOrigin, type WorkspaceFile } from '$lib/domain/files';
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
async function withExtension(name: string, bytes: Bytes): Promise<string> {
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

const MOST_NAMED = 3;

/** Adds the files that it can, and then throws for the others. Too many are refused before any is added. */
export async function uploadAll(workspace: Workspace, files: File[], onadd?: () => void): Promise<void> {
  checkFileCount(workspace.volume.table.index.value.byPath.size + files.length);
  const failures: string[] = [];
  await workspace.inBulk(async () => {
    for (const file of files) {
      try {
        const bytes = await readUpload(file);
        onadd?.();
        await upload(workspace, file.name, bytes);
      } catch (error) {
        failures.push(messageOf(error));
      }
    }
  });
  if (failures.length > 0) throw new Error(summariseFailures(failures));
}

/** The first few of many messages, each about one file. */
export function summariseFailures(failures: string[]): string {
  const more = failures.length - MOST_NAMED;
  return failures.slice(0, MOST_NAMED).join(' ') + (more > 0 ? ` ${more} more could not be added.` : '');
}
