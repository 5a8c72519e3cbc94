import type { LucideIcon } from '@lucide/svelte';
import FolderSync from '@lucide/svelte/icons/folder-sync';
import Import from '@lucide/svelte/icons/import';
import Sparkles from '@lucide/svelte/icons/sparkles';
import Terminal from '@lucide/svelte/icons/terminal';
import User from '@lucide/svelte/icons/user';
import type { RevisionAuthor } from '$lib/domain/files';

/** `rival` names the author's change when it has collided with the user's. */
export const AUTHORS: Record<RevisionAuthor, { name: string; icon: LucideIcon; rival: string }> = {
  user: { name: 'You', icon: User, rival: 'Another change' },
  agent: { name: 'Agent', icon: Sparkles, rival: 'The agent' },
  script: { name: 'Script', icon: Terminal, rival: 'A script' },
  folder: { name: 'Linked folder', icon: FolderSync, rival: 'An edit on disk' },
  import: { name: 'Import', icon: Import, rival: 'An import' },
};
