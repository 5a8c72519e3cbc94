import RefreshCw from '@lucide/svelte/icons/refresh-cw';
import type { UiTables } from '$lib/ui/feature';

export default {
  settings: [
    { order: 80, id: 'sync', title: 'Sync', icon: RefreshCw, load: () => import('./SyncSettings.svelte') },
  ],
} satisfies UiTables;
