import type { UiFeature } from '$lib/ui/feature';

export const historySearchUi: UiFeature = { tables: () => import('./components/tables') };
