import type { UiFeature } from '$lib/ui/feature';

export const repositoriesUi: UiFeature = { tables: () => import('./components/tables') };
