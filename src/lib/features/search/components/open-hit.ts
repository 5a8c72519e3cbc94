import { tick } from 'svelte';
import { goto } from '$app/navigation';
import type { App } from '$lib/app';
import { withHandle } from '$lib/base/pool';
import type { Hit } from '$lib/search/shortlist';
import { viewOf } from '$lib/ui/state/view.svelte';
import { openFind } from './find-requests';
import type { Place } from './scope';

/** Shows a file in the canvas, or a message on its branch with Find at the match. */
export async function openHit(app: App, hit: Hit, place: Place): Promise<void> {
  if (place.kind === 'project') return goto(`#/p/${place.id}`);
  // The session is held until the page has opened it too, so that both have the same view.
  await withHandle(app.sessions.open(place.id), async (session) => {
    const { meta, path } = session.conversation;
    const view = viewOf(session, app);
    if (hit.kind !== 'file') {
      if (!path.value.some(({ id }) => id === hit.id)) meta.update({ head: hit.id });
      view.showChat();
      openFind(view, { text: hit.snippet.find(({ marked }) => marked)?.text ?? '', event: hit.id });
    }
    await goto(`#/c/${place.id}`);
    await tick();
    if (hit.kind === 'file') view.showFile(hit.id);
  });
}
