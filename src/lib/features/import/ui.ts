import type { UiFeature } from '$lib/ui/feature';

export const importUi: UiFeature = { tables: () => import('./components/tables') };
