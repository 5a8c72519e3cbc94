import { folderLinkKey } from '$lib/store/documents/document-ids';
import type { Volume } from '../revisions/volume';
import type { Mirror } from './mirror';

const mirrors = new WeakMap<Volume, Promise<Mirror>>();

/** The volume's one mirror in this tab, whether or not a folder is linked yet. */
export function mirrorOf(volume: Volume): Promise<Mirror> {
  const mirror = mirrors.get(volume) ?? import('./mirror').then(({ Mirror }) => new Mirror(volume));
  mirrors.set(volume, mirror);
  return mirror;
}

/** The volume's mirror if a folder is linked. Otherwise the mirror's code is not loaded. */
export async function linkedMirror(volume: Volume): Promise<Mirror | undefined> {
  return (await volume.store.slot(folderLinkKey(volume.id)).get()) ? mirrorOf(volume) : undefined;
}

/** Mirrors a volume for as long as it is open. Keep it open until the returned function has finished. */
export function keepMirrored(volume: Volume): () => Promise<void> {
  const starting = linkedMirror(volume);
  return async () => {
    await Promise.allSettled([starting]);
    await mirrors.get(volume)?.then(
      (mirror) => mirror.close(),
      () => undefined,
    );
  };
}
