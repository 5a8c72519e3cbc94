import type { Checkout } from '$lib/domain/checkout';
import { checkoutIn } from '$lib/store/documents/stored-checkout';
import type { Volume } from '$lib/workspace/revisions/volume';

/** Does a job that changes a checkout, in one tab at a time. The job gets the checkout as the last such job left it. */
export function withCheckout<T>(volume: Volume, job: (checkout: Checkout) => Promise<T>): Promise<T> {
  const { store } = volume;
  return navigator.locks.request(store.lockName(`checkout/${volume.id}`), async () => {
    await store.refresh();
    const checkout = checkoutIn(volume.table);
    if (!checkout || volume.deleted.value) throw new Error('This workspace no longer holds the repository.');
    const result = await job(checkout);
    await store.flush();
    return result;
  });
}
