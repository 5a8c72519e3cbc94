import type { UiFeature } from '$lib/ui/feature';

export const skillsUi: UiFeature = { tables: () => import('./components/tables') };
