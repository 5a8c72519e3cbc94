import type { CanvasProps } from '$lib/ui/canvas/slots';
import type { UiTables } from '$lib/ui/feature';

const isMarkdown = ({ open }: CanvasProps): boolean => open.editable && open.language.id === 'markdown';

export default {
  formatting: () => import('./formatted'),
  slots: {
    selectionToolbar: [{ when: isMarkdown, load: () => import('./tools/FormatButtons.svelte') }],
    belowEditor: [{ when: isMarkdown, load: () => import('./tools/WritingBar.svelte') }],
  },
} satisfies UiTables;
