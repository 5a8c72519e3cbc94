import Download from '@lucide/svelte/icons/download';
import FilePlus from '@lucide/svelte/icons/file-plus';
import Gauge from '@lucide/svelte/icons/gauge';
import Package from '@lucide/svelte/icons/package';
import Plug from '@lucide/svelte/icons/plug';
import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
import TextSearch from '@lucide/svelte/icons/text-search';
import Users from '@lucide/svelte/icons/users';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { MenuItem } from '../kit/types';
import type { cardActions } from '../sidebar/conversation-actions';
import type { ConversationView } from '../state/view.svelte';

/** The Conversation menu. A conversation that has not begun has no row, and no need of the card's actions. */
export function menuOf(
  view: ConversationView,
  row: ConversationRow | undefined,
  actionsOf: typeof cardActions | undefined,
): MenuItem[] {
  return [
    { label: 'New canvas', icon: FilePlus, onselect: () => view.newCanvas('', 'python') },
    view.meta.createdAt !== undefined && {
      label: 'Export transcript',
      icon: Download,
      onselect: () => (view.panel = 'export'),
    },
    row && { label: 'Find in conversation', icon: TextSearch, onselect: () => view.find() },
    row && { label: 'Artifacts', icon: Package, onselect: () => (view.panel = 'artifacts') },
    { separator: true },
    { label: 'Chat Settings', icon: SlidersHorizontal, onselect: () => (view.panel = 'settings') },
    { label: 'Team', icon: Users, onselect: () => (view.panel = 'team') },
    { label: 'Plugins', icon: Plug, onselect: () => (view.panel = 'plugins') },
    { label: 'Usage', icon: Gauge, onselect: () => (view.panel = 'usage') },
    row && { separator: true },
    ...(row && actionsOf ? actionsOf(view.app, [row]) : []),
  ];
}
