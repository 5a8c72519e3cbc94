import { nextTask } from '$lib/base/async';
import { newId } from '$lib/base/ids';
import type { Checkout } from '$lib/domain/checkout';
import { checkoutIn, putCheckout } from '$lib/store/documents/stored-checkout';
import { createFiles } from '../../files/add-folder';
import type { Volume } from '../../revisions/volume';
import { rememberFiles, type Content } from './contents';

/** A checkout that has been read, and is not stored yet. */
export interface FetchedCheckout {
  checkout: Checkout;
  /** The content of each file that has a `hash`, by that hash. */
  contents: Map<string, Content>;
}

/** Fills an empty volume with a checkout, in one commit, as untrusted text. It fails only before anything has changed. */
export function addCheckout(volume: Volume, { checkout, contents }: FetchedCheckout): Promise<void> {
  return volume.queue.run(async () => {
    if (volume.deleted.value) throw new Error('Its workspace has been deleted. Reload to go on.');
    if (checkoutIn(volume.table) || volume.table.index.value.byPath.size > 0)
      throw new Error(`${checkout.name} cannot be opened in a workspace that already has files.`);
    const files = checkout.files.flatMap(({ path, hash }) => {
      const content = hash && contents.get(hash);
      return content ? { ...content, path, id: newId() } : [];
    });
    const add = async (): Promise<void> => {
      await createFiles(volume, files, 'import', checkout.history[0].time);
      await nextTask();
      // It comes last, since the files that are not there yet would count as deleted.
      putCheckout(volume.table, checkout);
    };
    await volume.inBulk(() => volume.store.atomically(add));
    await rememberFiles(volume, checkout.files);
  });
}
