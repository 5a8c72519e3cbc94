import type { UiFeature } from '$lib/ui/feature';
import { watch } from '$lib/ui/state/watch';
import AutomationsLink from './components/AutomationsLink.svelte';

export const automationsUi: UiFeature = {
  slots: {
    sidebarLinks: [{ component: AutomationsLink }],
    banner: [
      {
        when: ({ app }) => watch(app.sync.current),
        load: () => import('./components/AcceptanceNotice.svelte'),
      },
    ],
  },
  tables: () => import('./components/tables'),
};
