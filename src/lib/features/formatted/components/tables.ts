import type { UiTables } from '$lib/ui/feature';

export default { formatting: () => import('./formatted') } satisfies UiTables;
