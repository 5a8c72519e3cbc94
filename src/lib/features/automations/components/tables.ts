import type { UiTables } from '$lib/ui/feature';
import { AUTOMATION_RUNS } from './list-filter';

export default {
  listFilters: [AUTOMATION_RUNS],
} satisfies UiTables;
