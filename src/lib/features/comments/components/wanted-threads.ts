import { SvelteMap } from 'svelte/reactivity';
import type { ConversationView } from '$lib/ui/state/view.svelte';

/** The id of the thread that a link in the chat leads to, until its file is open. */
export const wantedThreads = new SvelteMap<ConversationView, string>();
