import { fileKindOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import type { UiTables } from '$lib/ui/feature';
import { validations } from './validations';

function isConvertible(file: WorkspaceFile): boolean {
  const kind = fileKindOf(file);
  return file.revision.size > 0 && (kind?.category === 'data' || kind?.id === 'xlsx');
}

export default {
  slots: {
    selectionToolbar: [{ load: () => import('./AskAboutSelection.svelte') }],
    belowEditor: [{ when: ({ open }) => validations.get(open), load: () => import('./Validation.svelte') }],
    readOnlyToolbar: [
      {
        when: ({ open }) => isConvertible(open.file),
        load: () => import('./ConvertMenu.svelte'),
      },
    ],
    canvasToolbar: [{ load: () => import('./AiActions.svelte') }],
  },
} satisfies UiTables;
