import type { UiTables } from '$lib/ui/feature';

export default { viewers: { zip: { bytes: () => import('./ZipViewer.svelte') } } } satisfies UiTables;
