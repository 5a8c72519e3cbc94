import type { UiFeature } from '$lib/ui/feature';

export const childrenUi: UiFeature = { tables: () => import('./components/tables') };
