import type { UiFeature } from '$lib/ui/feature';

export const mcpUi: UiFeature = { tables: () => import('./components/tables') };
