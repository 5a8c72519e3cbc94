import { fileKindOf } from '$lib/domain/file-kinds';
import type { UiTables } from '$lib/ui/feature';
import type { Viewer } from '$lib/ui/preview/viewer-types';
import { conversions } from './conversions';

const viewer: Viewer = { bytes: () => import('./OfficeViewer.svelte') };

export default {
  viewers: { docx: viewer, pptx: viewer },
  slots: {
    readOnlyToolbar: [
      {
        when: ({ open }) => fileKindOf(open.file)?.id === 'docx',
        load: () => import('./EditAsDocument.svelte'),
      },
    ],
    aboveEditor: [
      { when: ({ fileId }) => conversions.has(fileId), load: () => import('./ConversionNotice.svelte') },
    ],
  },
} satisfies UiTables;
