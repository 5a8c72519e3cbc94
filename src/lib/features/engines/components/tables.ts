import Package from '@lucide/svelte/icons/package';
import type { UiTables } from '$lib/ui/feature';

export default {
  settings: [
    {
      order: 95,
      id: 'engines',
      title: 'Engines',
      icon: Package,
      load: () => import('./EngineSettings.svelte'),
    },
  ],
} satisfies UiTables;
