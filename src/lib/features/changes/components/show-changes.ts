import type { ConversationView } from '$lib/ui/state/view.svelte';

/** Opens All changes, at one reply's changes if its id is given. */
export function showChanges(view: ConversationView, reply?: string): void {
  view.openPanel(() => import('./ChangesPanel.svelte'), { reply });
}
