import { inBatches } from '$lib/base/batches';
import { messageOf } from '$lib/base/errors';
import { newId } from '$lib/base/ids';
import { checkFileCount, textOfFile } from '$lib/domain/files';
import { normalisePath } from '$lib/domain/paths';
import { packBlob } from '$lib/store/blobs';
import { createFiles, type PackedFile } from './add-folder';
import { readUpload, withExtension } from './upload';
import type { Workspace } from './workspace';

/** This much is read at once, and saved in one commit. */
const BATCH = { files: 50, bytes: 2 ** 24 };
const MOST_NAMED = 3;

/** As `upload`, for each file that can be read, and then throws for the others. Too many are refused before any is added. */
export async function uploadAll(workspace: Workspace, files: File[], onadd?: () => void): Promise<void> {
  const { volume } = workspace;
  if (files.length > 0) checkFileCount(volume.table.index.value.byPath.size + files.length);
  const failures: string[] = [];

  async function add(packed: PackedFile[]): Promise<void> {
    if (volume.deleted.value) throw new Error('Its workspace has been deleted. Reload to go on.');
    onadd?.();
    for (const file of packed)
      await createFiles(volume, [{ ...file, id: newId(), path: workspace.freePath(file.path) }], 'user');
  }

  await volume.inBulk(async () => {
    for (const batch of inBatches(files, ({ size }) => size, BATCH)) {
      const results = await Promise.allSettled(batch.map(pack));
      const packed = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
      for (const result of results) if (result.status === 'rejected') failures.push(messageOf(result.reason));
      if (packed.length > 0) await volume.queue.run(() => volume.store.atomically(() => add(packed)));
    }
  });
  if (failures.length > 0) throw new Error(summariseFailures(failures));
}

/** The first few of many messages, each about one file. */
export function summariseFailures(failures: string[]): string {
  const more = failures.length - MOST_NAMED;
  return failures.slice(0, MOST_NAMED).join(' ') + (more > 0 ? ` ${more} more could not be added.` : '');
}

async function pack(file: File): Promise<PackedFile> {
  const bytes = await readUpload(file);
  const text = textOfFile(bytes);
  const path = normalisePath(await withExtension(file.name, bytes));
  const blob = await packBlob(text ?? bytes);
  return { path, size: bytes.length, binary: text === undefined, blob, origin: 'upload' };
}
