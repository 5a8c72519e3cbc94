import FilePlus from '@lucide/svelte/icons/file-plus';
import type { MenuItem } from '../kit/types';
import type { ConversationView } from './view.svelte';

/** The Conversation menu. */
export function menuOf(view: ConversationView): MenuItem[] {
  return [
    { label: 'New canvas', icon: FilePlus, onselect: () => view.newCanvas('', 'python') },
  ];
}
