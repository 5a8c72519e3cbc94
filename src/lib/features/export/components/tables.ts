import Download from '@lucide/svelte/icons/download';
import { withoutArgument } from '$lib/ui/composer/slash-commands';
import type { UiTables } from '$lib/ui/feature';
import type { ConversationView } from '$lib/ui/state/view.svelte';

function openExport(view: ConversationView): void {
  view.openPanel(() => import('./ExportDialog.svelte'));
}

export default {
  slashCommands: [
    { order: 50, name: 'export', description: 'Download the transcript', run: withoutArgument(openExport) },
  ],
  conversationMenu: [
    {
      group: 'content',
      order: 20,
      label: 'Export transcript',
      icon: Download,
      when: (view) => view.meta.createdAt !== undefined,
      run: openExport,
    },
  ],
} satisfies UiTables;
