import Image from '@lucide/svelte/icons/image';
import type { UiTables } from '$lib/ui/feature';

export default {
  slots: { modelSettings: [{ load: () => import('./ImageSetting.svelte') }] },
  tools: { generate_image: { icon: Image } },
} satisfies UiTables;
