import type { UiFeature } from '$lib/ui/feature';
import { watch } from '$lib/ui/state/watch';

export const syncUi: UiFeature = {
  slots: {
    banner: [
      {
        when: ({ app }) => watch(app.sync.current) || watch(app.sync.rescued).length > 0,
        load: () => import('./components/notices/SyncNotices.svelte'),
      },
    ],
    saveStatus: [
      {
        when: ({ app }) => watch(app.sync.current) && watch(app.store.state).status !== 'failed',
        load: () => import('./components/SyncBadge.svelte'),
      },
    ],
  },
  tables: () => import('./components/tables'),
};
