import Bot from '@lucide/svelte/icons/bot';
import Cpu from '@lucide/svelte/icons/cpu';
import FilePlus from '@lucide/svelte/icons/file-plus';
import FileText from '@lucide/svelte/icons/file-text';
import FolderInput from '@lucide/svelte/icons/folder-input';
import FolderOpen from '@lucide/svelte/icons/folder-open';
import Gauge from '@lucide/svelte/icons/gauge';
import PanelRight from '@lucide/svelte/icons/panel-right';
import Pencil from '@lucide/svelte/icons/pencil';
import Search from '@lucide/svelte/icons/search';
import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
import Trash2 from '@lucide/svelte/icons/trash-2';
import Users from '@lucide/svelte/icons/users';
import { goto } from '$app/navigation';
import { COMMANDS } from '../commands/commands';
import { withoutArgument } from '../composer/slash-commands';
import type { UiTables } from '../feature';
import { VIEWERS } from '../preview/viewers';
import { CONVERSATION_ACTIONS } from '../sidebar/conversation-actions';

export default {
  cards: {
    error: () => import('../transcript/Failure.svelte'),
    summary: () => import('../usage/SummaryCard.svelte'),
    'summary-failed': () => import('../usage/SummaryFailure.svelte'),
    omission: () => import('../usage/OmissionCard.svelte'),
  },
  tools: {
    open_canvas: { icon: PanelRight },
    edit_canvas: { icon: Pencil },
    read_canvas: { icon: FileText },
    write_file: { icon: Pencil },
    edit_file: { icon: Pencil },
    read_file: { icon: FileText },
    list_files: { icon: FolderOpen },
    search_files: { icon: Search },
    move_file: { icon: FolderInput },
    delete_file: { icon: Trash2 },
  },
  viewers: VIEWERS,
  settings: [
    {
      order: 10,
      id: 'general',
      title: 'General',
      icon: SlidersHorizontal,
      load: () => import('../settings/GeneralSettings.svelte'),
    },
    {
      order: 20,
      id: 'models',
      title: 'Models',
      icon: Cpu,
      load: () => import('../models/ModelSettings.svelte'),
    },
    {
      order: 30,
      id: 'profiles',
      title: 'Agents',
      icon: Bot,
      load: () => import('../profiles/ProfileSettings.svelte'),
    },
    {
      order: 50,
      id: 'usage',
      title: 'Spending',
      icon: Gauge,
      load: () => import('../usage/UsageSettings.svelte'),
    },
  ],
  commands: COMMANDS,
  slashCommands: [
    {
      order: 10,
      name: 'new',
      description: 'Start a new conversation',
      run: withoutArgument(() => goto('#/')),
    },
    {
      order: 20,
      name: 'canvas',
      description: 'Open a new canvas, in Python or the language that follows',
      run: (view, language) => view.newCanvas('', language || 'python'),
    },
    {
      order: 30,
      name: 'compact',
      description: 'Replace older turns with a summary, for the model',
      run: withoutArgument(async (view) => (await import('../usage/compact')).requestCompaction(view)),
    },
  ],
  conversationMenu: [
    {
      group: 'content',
      order: 10,
      label: 'New canvas',
      icon: FilePlus,
      run: (view) => view.newCanvas('', 'python'),
    },
    {
      group: 'setup',
      order: 10,
      label: 'Chat Settings',
      icon: SlidersHorizontal,
      run: (view) => view.openPanel(() => import('../profiles/ChatSettings.svelte')),
    },
    {
      group: 'setup',
      order: 20,
      label: 'Team',
      icon: Users,
      run: (view) => view.openPanel(() => import('../teams/TeamDialog.svelte')),
    },
    {
      group: 'setup',
      order: 40,
      label: 'Usage',
      icon: Gauge,
      run: (view) => view.openPanel(() => import('../usage/UsagePanel.svelte')),
    },
  ],
  conversationActions: CONVERSATION_ACTIONS,
} satisfies UiTables;
