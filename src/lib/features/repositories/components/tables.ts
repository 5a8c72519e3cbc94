import Coffee from '@lucide/svelte/icons/coffee';
import FolderGit from '@lucide/svelte/icons/folder-git-2';
import type { UiTables } from '$lib/ui/feature';

export default {
  commands: [
    {
      order: 15,
      label: 'Open a repository',
      icon: FolderGit,
      run: ({ shell }) => (shell.overlay = 'repository'),
    },
  ],
  slots: {
    aboveFiles: [{ load: () => import('./bar/ConversationBar.svelte') }],
    aboveProjectFiles: [{ load: () => import('./bar/CheckoutBar.svelte') }],
  },
  settings: [
    {
      order: 70,
      id: 'github',
      title: 'GitHub',
      icon: FolderGit,
      load: () => import('./settings/GitHubSettings.svelte'),
    },
    {
      order: 71,
      id: 'gitea',
      title: 'Gitea',
      icon: Coffee,
      load: () => import('./settings/GiteaSettings.svelte'),
    },
  ],
} satisfies UiTables;
