import { CHORDS } from '$lib/ui/commands/shortcuts';
import type { UiFeature } from '$lib/ui/feature';
import { findRequests, openFind } from './components/find-requests';
import Palette from './components/Palette.svelte';
import SearchButton from './components/SearchButton.svelte';

const INDEX_DELAY_MS = 3000;

export const searchUi: UiFeature = {
  slots: {
    sidebarLinks: [{ component: SearchButton }],
    overlay: [{ when: ({ shell }) => shell.overlay === 'palette', component: Palette }],
    aboveTranscript: [
      { when: ({ view }) => findRequests.get(view), load: () => import('./components/FindBar.svelte') },
    ],
  },
  shortcuts: [
    {
      chord: CHORDS.palette,
      run: (shell) => (shell.overlay = shell.overlay === 'palette' ? undefined : 'palette'),
    },
    {
      chord: CHORDS.find,
      // The browser's own Find serves other pages, dialogs and a full-screen canvas, and a second press in the Find bar.
      when: ({ view }, { target }) =>
        !!view && !view.fullScreen && !(target instanceof Element && target.closest('dialog, [role=search]')),
      run: ({ view }) => view && openFind(view),
    },
  ],
  // Deleted text must leave the search index even if the user never searches again.
  start(app) {
    const timer = setTimeout(() => {
      // If the script does not load, the next start catches up.
      import('./components/search-of').then(({ searchOf }) => searchOf(app)).catch(() => undefined);
    }, INDEX_DELAY_MS);
    return () => clearTimeout(timer);
  },
  tables: () => import('./components/tables'),
};
