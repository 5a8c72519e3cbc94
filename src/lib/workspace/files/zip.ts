import { BlobWriter, Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core.js';
import { freePath } from '$lib/domain/paths';
import { readRedactor } from '$lib/store/device/secrets';
import type { Workspace } from './workspace';

/** Every file as it stands now, and the paths of those in which a stored key was blanked out. */
export async function zipWorkspace(workspace: Workspace): Promise<{ blob: Blob; redacted: string[] }> {
  const redactor = await readRedactor(workspace.volume.store);
  const zip = new ZipWriter(new BlobWriter('application/zip'), { useWebWorkers: false });
  const [names, redacted] = [new Set<string>(), [] as string[]];
  for (const { id, path, revision } of workspace.files.value) {
    const content = await workspace.read(id);
    const bytes = redactor.bytes(content);
    const name = freePath(redactor.text(path), (taken) => names.has(taken));
    names.add(name);
    if (bytes !== content) redacted.push(name);
    await zip.add(name, new Uint8ArrayReader(bytes), { lastModDate: new Date(revision.time) });
  }
  return { blob: await zip.close(), redacted };
}
