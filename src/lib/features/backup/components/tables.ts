import FileArchive from '@lucide/svelte/icons/file-archive';
import HardDrive from '@lucide/svelte/icons/hard-drive';
import type { UiTables } from '$lib/ui/feature';

export default {
  slots: { sidebarFooter: [{ load: () => import('./Reminder.svelte') }] },
  settings: [
    { order: 100, id: 'data', title: 'Data', icon: HardDrive, load: () => import('./DataSettings.svelte') },
  ],
  conversationActions: [
    {
      order: 60,
      label: 'Export as a backup',
      icon: FileArchive,
      run: async (app, rows) =>
        (await import('./back-up')).backUp(app, { conversations: rows.map(({ id }) => id) }),
    },
  ],
} satisfies UiTables;
