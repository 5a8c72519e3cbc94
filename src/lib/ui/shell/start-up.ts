/** What a start with stored conversations does first, and what it leaves for later. */
import type { App } from '$lib/app';
import { until } from '$lib/base/signal';

const HAS_DATA_KEY = 'easel.has-data';
const FIRST_PAINT_MS = 500;

/** The sidebar's list is no part of an empty first screen. Where it was needed before, it loads while storage opens. */
export function preloadList(): void {
  if (localStorage.getItem(HAS_DATA_KEY)) preload(import('../sidebar/ConversationList.svelte'));
}

/** Resolves once there is a conversation, and the list has had time to show it. */
export async function afterListShows({ list }: App): Promise<void> {
  await until(list.rows, (rows) => !!rows?.length);
  await new Promise((resolve) => setTimeout(resolve, FIRST_PAINT_MS));
}

/** Whoever has conversations is about to open one, and will have them at the next start. */
export async function prepareForReturn(app: App): Promise<void> {
  await afterListShows(app);
  preload(import('../chat/Transcript.svelte'));
  localStorage.setItem(HAS_DATA_KEY, 'yes');
}

/** A failure is reported where the component is shown. */
function preload(loading: Promise<unknown>): void {
  loading.catch(() => undefined);
}
