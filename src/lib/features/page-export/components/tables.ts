import Share from '@lucide/svelte/icons/share';
import { fileKindOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import type { UiTables } from '$lib/ui/feature';
import type {} from '../../pages/components/slots';

const isPage = (file?: WorkspaceFile): boolean =>
  /^(html|[jt]sx)$/.test((file && fileKindOf(file)?.id) ?? '');

export default {
  slots: {
    pageToolbar: [{ load: () => import('./ExportInPreview.svelte') }],
    canvasHeader: [
      {
        when: ({ open }) => isPage(open.file) && open.mode === 'editor',
        load: () => import('./ExportInEditor.svelte'),
      },
    ],
  },
  commands: [
    {
      label: 'Export as one HTML file',
      icon: Share,
      when: ({ shell: { view } }) => isPage(view?.canvas),
      async run({ shell: { view } }) {
        if (!view?.canvas) return;
        const source = { workspace: view.session.workspace, id: view.canvas.id };
        await (await import('./offer-export')).offerExport({ source });
      },
    },
  ],
} satisfies UiTables;
