import Plug from '@lucide/svelte/icons/plug';
import type { UiTables } from '$lib/ui/feature';
import { watch } from '$lib/ui/state/watch';

export default {
  slots: {
    agentSettings: [
      {
        when: ({ app }) => watch(app.settings.plugins).length > 0,
        load: () => import('./PluginFields.svelte'),
      },
    ],
  },
  settings: [
    { order: 40, id: 'plugins', title: 'Plugins', icon: Plug, load: () => import('./PluginSettings.svelte') },
  ],
  conversationMenu: [
    {
      group: 'setup',
      order: 30,
      label: 'Plugins',
      icon: Plug,
      run: (view) => view.openPanel(() => import('./PluginsDrawer.svelte')),
    },
  ],
} satisfies UiTables;
