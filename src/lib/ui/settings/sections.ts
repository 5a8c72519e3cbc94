import type { LucideIcon } from '@lucide/svelte';
import Bot from '@lucide/svelte/icons/bot';
import Cpu from '@lucide/svelte/icons/cpu';
import FolderGit from '@lucide/svelte/icons/folder-git-2';
import Gauge from '@lucide/svelte/icons/gauge';
import HardDrive from '@lucide/svelte/icons/hard-drive';
import Plug from '@lucide/svelte/icons/plug';
import RefreshCw from '@lucide/svelte/icons/refresh-cw';
import ShieldCheck from '@lucide/svelte/icons/shield-check';
import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
import SquareTerminal from '@lucide/svelte/icons/square-terminal';
import type { Component } from 'svelte';

interface Section {
  /** The section's address is `#/settings/<id>`. */
  id: string;
  title: string;
  icon: LucideIcon;
  /** A component without props, made of `SettingsGroup`s. */
  load: () => Promise<{ default: Component }>;
}

/** In the order shown. `#/settings` opens the first. */
export const SECTIONS: [Section, ...Section[]] = [
  {
    id: 'general',
    title: 'General',
    icon: SlidersHorizontal,
    load: () => import('./GeneralSettings.svelte'),
  },
  { id: 'models', title: 'Models', icon: Cpu, load: () => import('../models/ModelSettings.svelte') },
  { id: 'profiles', title: 'Agents', icon: Bot, load: () => import('../profiles/ProfileSettings.svelte') },
  {
    id: 'plugins',
    title: 'Plugins',
    icon: Plug,
    load: () => import('$lib/features/plugins/components/PluginSettings.svelte'),
  },
  {
    id: 'usage',
    title: 'Spending',
    icon: Gauge,
    load: () => import('../usage/UsageSettings.svelte'),
  },
  {
    id: 'code',
    title: 'Running code',
    icon: SquareTerminal,
    load: () => import('$lib/features/run-code/components/ScriptSettings.svelte'),
  },
  {
    id: 'github',
    title: 'GitHub',
    icon: FolderGit,
    load: () => import('$lib/features/repositories/components/GitHubSettings.svelte'),
  },
  {
    id: 'sync',
    title: 'Sync',
    icon: RefreshCw,
    load: () => import('$lib/features/sync/components/SyncSettings.svelte'),
  },
  {
    id: 'consents',
    title: 'Consents',
    icon: ShieldCheck,
    load: () => import('$lib/features/consents/components/ConsentSettings.svelte'),
  },
  {
    id: 'data',
    title: 'Data',
    icon: HardDrive,
    load: () => import('$lib/features/backup/components/DataSettings.svelte'),
  },
];
