import type { LucideIcon } from '@lucide/svelte';
import Keyboard from '@lucide/svelte/icons/keyboard';
import Monitor from '@lucide/svelte/icons/monitor';
import Moon from '@lucide/svelte/icons/moon';
import PanelLeft from '@lucide/svelte/icons/panel-left';
import PanelRight from '@lucide/svelte/icons/panel-right';
import RefreshCw from '@lucide/svelte/icons/refresh-cw';
import SquarePen from '@lucide/svelte/icons/square-pen';
import Sun from '@lucide/svelte/icons/sun';
import Upload from '@lucide/svelte/icons/upload';
import { goto } from '$app/navigation';
import type { App } from '$lib/app';
import { searchOf } from '$lib/features/search/components/search-of';
import { setTheme } from '../kit/theme';
import { toast } from '../kit/toast';
import type { Shell } from '../state/shell.svelte';
import { CHORDS } from './shortcuts';

export interface CommandContext {
  app: App;
  shell: Shell;
}

interface Command {
  label: string;
  icon: LucideIcon;
  /** Shown beside the label. `shortcuts.ts`, or the feature itself, listens for it. */
  chord?: string;
  when?: (context: CommandContext) => boolean;
  run: (context: CommandContext) => unknown;
}

async function rebuildIndex({ app }: CommandContext): Promise<void> {
  const search = searchOf(app);
  toast('Rebuilding the search index…');
  await search.rebuild();
  const { error } = search.state.value;
  if (error) throw new Error(error);
  toast('The search index is rebuilt.');
}

/** The palette's commands. The Conversation menu and the settings sections are added from their own tables. */
export const COMMANDS: Command[] = [
  {
    label: 'New conversation',
    icon: SquarePen,
    chord: CHORDS.newConversation,
    run: ({ shell }) => shell.newConversation(),
  },
  {
    label: 'Show or hide the sidebar',
    icon: PanelLeft,
    chord: CHORDS.sidebar,
    run: ({ shell }) => (shell.sidebarOpen = !shell.sidebarOpen),
  },
  {
    label: 'Show or hide the canvas',
    icon: PanelRight,
    chord: CHORDS.canvas,
    when: ({ shell }) => shell.view !== undefined,
    run: ({ shell }) => shell.view?.toggleCanvas(),
  },
  {
    label: 'Keyboard shortcuts',
    icon: Keyboard,
    chord: CHORDS.shortcuts,
    run: ({ shell }) => (shell.overlay = 'shortcuts'),
  },
  { label: 'Import history', icon: Upload, run: () => goto('#/import') },
  { label: 'Rebuild the search index', icon: RefreshCw, run: rebuildIndex },
  { label: 'Use the light theme', icon: Sun, run: () => setTheme('light') },
  { label: 'Use the dark theme', icon: Moon, run: () => setTheme('dark') },
  { label: 'Use the system theme', icon: Monitor, run: () => setTheme('system') },
];
