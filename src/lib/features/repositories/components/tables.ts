import FolderGit from '@lucide/svelte/icons/folder-git-2';
import type { UiTables } from '$lib/ui/feature';

export default {
  settings: [
    {
      order: 70,
      id: 'github',
      title: 'GitHub',
      icon: FolderGit,
      load: () => import('./GitHubSettings.svelte'),
    },
  ],
} satisfies UiTables;
