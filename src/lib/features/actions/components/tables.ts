import type { UiTables } from '$lib/ui/feature';
import { validations } from './validations';

export default {
  slots: {
    overEditor: [{ load: () => import('./AskAboutSelection.svelte') }],
    belowEditor: [{ when: ({ open }) => validations.get(open), load: () => import('./Validation.svelte') }],
    canvasToolbar: [{ load: () => import('./AiActions.svelte') }],
  },
} satisfies UiTables;
