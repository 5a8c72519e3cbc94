import ScanEye from '@lucide/svelte/icons/scan-eye';
import type { UiTables } from '$lib/ui/feature';
import { PASSED } from '../report';

export default {
  tools: {
    check_page: {
      icon: ScanEye,
      view: () => import('./CheckView.svelte'),
      details: () => import('./CheckReport.svelte'),
      warns: ({ title }) => title.startsWith('Checked ') && !title.endsWith(PASSED),
    },
  },
} satisfies UiTables;
