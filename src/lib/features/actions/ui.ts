import type { UiFeature } from '$lib/ui/feature';

export const actionsUi: UiFeature = { tables: () => import('./components/tables') };
