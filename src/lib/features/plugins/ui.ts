import type { UiFeature } from '$lib/ui/feature';

export const pluginsUi: UiFeature = { tables: () => import('./components/tables') };
