import type { UiFeature } from '$lib/ui/feature';
import StartTaskButton from './components/StartTaskButton.svelte';

export const tasksUi: UiFeature = {
  slots: { composer: [{ component: StartTaskButton }] },
  tables: () => import('./components/tables'),
};
