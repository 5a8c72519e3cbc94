import type { UiTables } from '$lib/ui/feature';
import type { Viewer } from '$lib/ui/preview/viewer-types';

const page: Viewer = { text: () => import('./PageViewer.svelte'), sourceFirst: true };
const component: Viewer = { ...page, sourceFirst: 'unless-by-agent' };

export default {
  viewers: { html: page, jsx: component, tsx: component },
  slots: {
    aboveEditor: [
      {
        // It stays through the user's typing, so that the text does not jump.
        when: ({ open }) =>
          open.language.page === 'markup' && open.revisions.some(({ author }) => author === 'agent'),
        load: () => import('./ReadyToRun.svelte'),
      },
    ],
    aboveComposer: [{ when: ({ view }) => view.meta.canvas, load: () => import('./WaitingErrors.svelte') }],
  },
} satisfies UiTables;
