import { Signal } from '$lib/base/signal';

export interface Offer {
  message: string;
  label: string;
  onselect: () => unknown;
  /** It holds work that the user did not discard and that is stored nowhere, so leaving the site asks first. */
  isOnlyCopy?: boolean;
}

/** The offers that are waiting for an answer, oldest first. */
export const offers = new Signal<Offer[]>([]);

/** Offers an action, such as Undo, until it is taken or closed. Unlike a toast, an offer covers nothing. */
export function offer(added: Offer): void {
  offers.set([...offers.value, added]);
}
