import { on } from 'svelte/events';
import type { App } from '$lib/app';
import { until, type Unsubscribe } from '$lib/base/signal';
import { pendingActions } from '../kit/actions';
import { offers } from '../kit/offer';
import { afterListShows } from '../state/after-list';

/** Protects the user's work from the browser: a hidden tab may be discarded, and storage may be evicted. */
export function guardData(app: App): Unsubscribe {
  const { store } = app;
  // Firefox asks the user before it makes storage persistent, so the request waits until there is something to keep.
  const hasData = afterListShows(app);
  void hasData.then(() => navigator.storage.persist());
  // A clean-up that fails is tried again at the next start.
  hasData
    .then(() => import('$lib/store/conversations/clean-up'))
    .then(({ deleteAbandonedConversations, eraseDraftsOfDeleted }) =>
      Promise.all([deleteAbandonedConversations(store), eraseDraftsOfDeleted(store, app.drafts)]),
    )
    .catch(() => undefined);
  hasData
    .then(() => import('$lib/store/sweep/sweep'))
    .then(({ sweep }) => sweep(store))
    .catch(() => undefined);
  // This also runs with an empty list, since the unfinished deletion may be that of the last conversation.
  Promise.race([hasData, until(app.list.rows, (rows) => rows?.length === 0)])
    .then(() => import('$lib/store/deletion'))
    .then(async ({ findUnmarked }) => store.finishDeleting(await findUnmarked(store)))
    .catch(() => undefined);

  // The failure notice is loaded early, because a newer version may have removed its code from the server by then.
  until(store.state, ({ status }) => status !== 'saved')
    .then(() => import('./SaveFailure.svelte'))
    .catch(() => undefined);

  function warnIfUnsaved(event: BeforeUnloadEvent): void {
    const held = store.unsaved().length + store.blobs.unsaved.length > 0;
    const isTyping = store.unsaved().some(({ id }) => id.startsWith('canvas/'));
    const isOffered = offers.value.some(({ isOnlyCopy }) => isOnlyCopy);
    const isSlow = store.needsTimeToSave || store.state.value.status === 'failed';
    if (isTyping || isOffered || (held && isSlow)) event.preventDefault();
    void store.flush();
  }

  const stops = [
    pendingActions.subscribe((count) => {
      if (count > 0) void store.showAsSaving(until(pendingActions, (left) => left <= 0));
    }),
    on(window, 'beforeunload', warnIfUnsaved),
    on(document, 'visibilitychange', () => void store.flush()),
  ];
  return () => stops.forEach((stop) => stop());
}
