import ScanEye from '@lucide/svelte/icons/scan-eye';
import type { UiTables } from '$lib/ui/feature';

export default { tools: { check_page: { icon: ScanEye } } } satisfies UiTables;
