import { packBlob } from '$lib/store/blobs';
import { createFiles } from '$lib/workspace/files/add-folder';
import type { Workspace } from '$lib/workspace/files/workspace';

/** Adds files quickly. They all have the same text, which makes one blob. */
export async function addManyFiles({ volume }: Workspace, paths: string[], text = 'same') {
  const blob = await packBlob(text);
  const files = paths.map((path) => ({
    id: crypto.randomUUID(),
    path,
    size: text.length,
    binary: false,
    blob,
  }));
  await volume.store.atomically(() => createFiles(volume, files, 'user'));
}

export const numbered = (count: number, pathOf: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => pathOf(at));
