import Search from '@lucide/svelte/icons/search';
import type { UiTables } from '$lib/ui/feature';

export default {
  tools: { search_history: { icon: Search } },
} satisfies UiTables;
