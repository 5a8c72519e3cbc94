import Keyboard from '@lucide/svelte/icons/keyboard';
import Monitor from '@lucide/svelte/icons/monitor';
import Moon from '@lucide/svelte/icons/moon';
import PanelLeft from '@lucide/svelte/icons/panel-left';
import PanelRight from '@lucide/svelte/icons/panel-right';
import SquarePen from '@lucide/svelte/icons/square-pen';
import Sun from '@lucide/svelte/icons/sun';
import type { Command } from '../entries';
import { setTheme } from '../kit/theme';
import { CHORDS } from './shortcuts';

export const COMMANDS: Command[] = [
  {
    order: 10,
    label: 'New conversation',
    icon: SquarePen,
    chord: CHORDS.newConversation,
    run: ({ shell }) => shell.newConversation(),
  },
  {
    order: 20,
    label: 'Show or hide the sidebar',
    icon: PanelLeft,
    chord: CHORDS.sidebar,
    run: ({ shell }) => (shell.sidebarOpen = !shell.sidebarOpen),
  },
  {
    order: 30,
    label: 'Show or hide the canvas',
    icon: PanelRight,
    chord: CHORDS.canvas,
    when: ({ shell }) => shell.view !== undefined,
    run: ({ shell }) => shell.view?.toggleCanvas(),
  },
  {
    order: 40,
    label: 'Keyboard shortcuts',
    icon: Keyboard,
    chord: CHORDS.shortcuts,
    run: ({ shell }) => (shell.overlay = 'shortcuts'),
  },
  { order: 70, label: 'Use the light theme', icon: Sun, run: () => setTheme('light') },
  { order: 80, label: 'Use the dark theme', icon: Moon, run: () => setTheme('dark') },
  { order: 90, label: 'Use the system theme', icon: Monitor, run: () => setTheme('system') },
];
