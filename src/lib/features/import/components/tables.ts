import Upload from '@lucide/svelte/icons/upload';
import { goto } from '$app/navigation';
import type { UiTables } from '$lib/ui/feature';

export default {
  commands: [{ order: 50, label: 'Import history', icon: Upload, run: () => goto('#/import') }],
} satisfies UiTables;
