import type { Component } from 'svelte';
import type { Session } from '$lib/workspace/session';

export interface PanelProps {
  session: Session;
  onclose: () => void;
}

type PanelLoader = () => Promise<{ default: Component<PanelProps> }>;

const LOADERS = {
  team: () => import('../teams/TeamDialog.svelte'),
  history: () => import('../projects/HistoryDrawer.svelte'),
  settings: () => import('../profiles/ChatSettings.svelte'),
  export: () => import('../export/ExportDialog.svelte'),
  plugins: () => import('../plugins/PluginsDrawer.svelte'),
  usage: () => import('../usage/UsagePanel.svelte'),
  plans: () => import('../tasks/PlansPanel.svelte'),
  artifacts: () => import('../tasks/ArtifactsPanel.svelte'),
  'start-task': () => import('../tasks/StartTaskDialog.svelte'),
  'child-changes': () => import('../children/ChangesDialog.svelte'),
} satisfies Record<string, PanelLoader>;

export type PanelName = keyof typeof LOADERS;

/** The dialogs and drawers that open over a conversation. Set `view.panel` to open one. */
export const PANELS: Record<PanelName, PanelLoader> = LOADERS;
