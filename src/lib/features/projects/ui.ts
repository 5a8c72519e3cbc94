import type { UiFeature } from '$lib/ui/feature';
import HistoryButton from './components/HistoryButton.svelte';
import ProjectLinks from './components/ProjectLinks.svelte';

export const projectsUi: UiFeature = {
  slots: {
    sidebar: [{ component: ProjectLinks }],
    headerStart: [
      { component: HistoryButton },
      { when: ({ view }) => view.meta.project, load: () => import('./components/ProjectCrumb.svelte') },
    ],
  },
  tables: () => import('./components/tables'),
};
