import type { Component } from 'svelte';
import type { Session } from '$lib/workspace/session';

export interface PanelProps {
  session: Session;
  onclose: () => void;
}

type PanelLoader = () => Promise<{ default: Component<PanelProps> }>;

const LOADERS = {
  team: () => import('../teams/TeamDialog.svelte'),
  history: () => import('$lib/features/projects/components/HistoryDrawer.svelte'),
  settings: () => import('../profiles/ChatSettings.svelte'),
  export: () => import('$lib/features/export/components/ExportDialog.svelte'),
  plugins: () => import('$lib/features/plugins/components/PluginsDrawer.svelte'),
  usage: () => import('../usage/UsagePanel.svelte'),
  plans: () => import('$lib/features/tasks/components/PlansPanel.svelte'),
  artifacts: () => import('$lib/features/tasks/components/ArtifactsPanel.svelte'),
  'start-task': () => import('$lib/features/tasks/components/StartTaskDialog.svelte'),
  'child-changes': () => import('$lib/features/children/components/ChangesDialog.svelte'),
} satisfies Record<string, PanelLoader>;

export type PanelName = keyof typeof LOADERS;

/** The dialogs and drawers that open over a conversation. Set `view.panel` to open one. */
export const PANELS: Record<PanelName, PanelLoader> = LOADERS;
