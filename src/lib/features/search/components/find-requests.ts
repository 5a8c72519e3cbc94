import { phone } from '$lib/ui/kit/media';
import type { ConversationView } from '$lib/ui/state/view.svelte';
import { WeakState } from '$lib/ui/state/weak-state.svelte';

/** What the Find bar was last asked to look for, and in which event. */
interface FindRequest {
  text?: string;
  event?: string;
}

/** A conversation has one while its Find bar is open. */
export const findRequests = new WeakState<ConversationView, FindRequest>();

export function openFind(view: ConversationView, request: FindRequest = {}): void {
  findRequests.set(view, request);
  view.unfolded = true;
  if (phone.current) view.canvasOpen = false;
}

export function closeFind(view: ConversationView): void {
  findRequests.set(view, undefined);
  view.unfolded = false;
}
