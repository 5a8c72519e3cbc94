import type { LucideIcon } from '@lucide/svelte';
import FolderSync from '@lucide/svelte/icons/folder-sync';
import Import from '@lucide/svelte/icons/import';
import Sparkles from '@lucide/svelte/icons/sparkles';
import Terminal from '@lucide/svelte/icons/terminal';
import User from '@lucide/svelte/icons/user';
import type { RevisionAuthor } from '$lib/domain/files';

export const AUTHORS: Record<RevisionAuthor, { name: string; icon: LucideIcon }> = {
  user: { name: 'You', icon: User },
  agent: { name: 'Agent', icon: Sparkles },
  script: { name: 'Script', icon: Terminal },
  folder: { name: 'Linked folder', icon: FolderSync },
  import: { name: 'Import', icon: Import },
};
