import type { UiTables } from '$lib/ui/feature';

export default {
  viewers: {
    csv: {
      text: () => import('./CsvViewer.svelte'),
      bytes: () => import('./StreamedCsvViewer.svelte'),
      edits: true,
    },
    xlsx: { bytes: () => import('./WorkbookViewer.svelte') },
  },
} satisfies UiTables;
