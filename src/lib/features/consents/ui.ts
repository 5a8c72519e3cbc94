import type { UiFeature } from '$lib/ui/feature';

export const consentsUi: UiFeature = { tables: () => import('./components/tables') };
