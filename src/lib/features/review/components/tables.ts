import type { UiTables } from '$lib/ui/feature';

export default {
  slots: {
    aboveEditor: [
      {
        when: ({ open }) => open.revisions.some(({ author, number }) => author !== 'user' && number > 1),
        load: () => import('./ReviewBar.svelte'),
      },
    ],
  },
} satisfies UiTables;
