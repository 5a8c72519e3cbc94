import type { UiFeature } from '$lib/ui/feature';

export const goalsUi: UiFeature = { tables: () => import('./components/tables') };
