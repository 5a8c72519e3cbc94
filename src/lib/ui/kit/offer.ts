import { Signal } from '$lib/domain/signal';

export interface Offer {
  message: string;
  label: string;
  onselect: () => unknown;
}

/** Oldest first. */
export const offers = new Signal<Offer[]>([]);

/** Offers an action, such as Undo, until it is taken or closed. Unlike a toast, an offer covers nothing. */
export function offer(message: string, label: string, onselect: () => unknown): void {
  offers.set([...offers.value, { message, label, onselect }]);
}
