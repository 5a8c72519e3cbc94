import type { UiFeature } from '$lib/ui/feature';

export const exportUi: UiFeature = { tables: () => import('./components/tables') };
