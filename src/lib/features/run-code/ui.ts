import type { UiFeature } from '$lib/ui/feature';

export const runCodeUi: UiFeature = { tables: () => import('./components/tables') };
