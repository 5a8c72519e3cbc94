import type { UiFeature } from '$lib/ui/feature';
import Opener from './components/Opener.svelte';

export const repositoriesUi: UiFeature = {
  slots: { overlay: [{ component: Opener }] },
  tables: () => import('./components/tables'),
};
