import ShieldCheck from '@lucide/svelte/icons/shield-check';
import type { UiTables } from '$lib/ui/feature';

export default {
  settings: [
    {
      order: 90,
      id: 'consents',
      title: 'Consents',
      icon: ShieldCheck,
      load: () => import('./ConsentSettings.svelte'),
    },
  ],
} satisfies UiTables;
