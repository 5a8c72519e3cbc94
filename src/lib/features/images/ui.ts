import type { UiFeature } from '$lib/ui/feature';

export const imagesUi: UiFeature = { tables: () => import('./components/tables') };
