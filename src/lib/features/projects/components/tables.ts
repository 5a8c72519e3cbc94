import FolderInput from '@lucide/svelte/icons/folder-input';
import type { UiTables } from '$lib/ui/feature';

export default {
  conversationActions: [
    {
      order: 50,
      label: 'Move to project',
      icon: FolderInput,
      run: async (app, rows) => (await import('./commands')).moveConversations(app, rows),
    },
  ],
} satisfies UiTables;
