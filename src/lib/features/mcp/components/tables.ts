import Plug from '@lucide/svelte/icons/plug';
import type { UiTables } from '$lib/ui/feature';

export default {
  tools: { 'mcp_*': { icon: Plug } },
} satisfies UiTables;
