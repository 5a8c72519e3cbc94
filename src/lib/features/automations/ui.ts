import { until } from '$lib/base/signal';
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
  start: (app) =>
    void until(app.settings.automations, (automations) => automations.length > 0)
      .then(() => import('./scheduler'))
      .then(({ startScheduler }) => startScheduler(app, async () => (await app.sync.ready())?.catchUp())),
  tables: () => import('./components/tables'),
};
