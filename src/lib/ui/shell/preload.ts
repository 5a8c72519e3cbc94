/** Preloading for users who have conversations. An empty first screen loads none of this code. */
import type { App } from '$lib/app';
import type { Features } from '../features.svelte';
import { afterListShows } from '../state/after-list';

const HAS_DATA_KEY = 'easel.has-data';

/** If there were conversations last time, fetches the code of their list while storage opens. */
export function preloadList(features: Features): void {
  if (localStorage.getItem(HAS_DATA_KEY))
    preload(features.with(import('../sidebar/ConversationList.svelte')));
}

/** Once there are conversations, preloads the transcript and notes that the next start should preload the list. */
export async function preloadTranscript(app: App): Promise<void> {
  await afterListShows(app);
  preload(import('../transcript/Transcript.svelte'));
  localStorage.setItem(HAS_DATA_KEY, 'yes');
}

/** A failure is reported where the component is shown. */
function preload(loading: Promise<unknown>): void {
  loading.catch(() => undefined);
}
