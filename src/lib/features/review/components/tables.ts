import type { UiTables } from '$lib/ui/feature';

export default {} satisfies UiTables;
