import type { UiTables } from '$lib/ui/feature';

export default {
  viewers: { pdf: { bytes: () => import('./PdfViewer.svelte') } },
} satisfies UiTables;
