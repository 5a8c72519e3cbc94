import { BlobWriter, Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core.js';
import type { Workspace } from './workspace';

/** Every file as it stands now. */
export async function zipWorkspace(workspace: Workspace): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter('application/zip'), { useWebWorkers: false });
  for (const { id, path, revision } of workspace.files.value)
    await zip.add(path, new Uint8ArrayReader(await workspace.read(id)), {
      lastModDate: new Date(revision.time),
    });
  return zip.close();
}
