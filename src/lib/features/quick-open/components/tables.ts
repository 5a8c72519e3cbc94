import FileSearch from '@lucide/svelte/icons/file-search';
import { CHORDS } from '$lib/ui/commands/shortcuts';
import type { UiTables } from '$lib/ui/feature';
import QuickOpen from './QuickOpen.svelte';

export default {
  slots: {
    overlay: [{ when: ({ shell }) => shell.overlay === 'quick-open', component: QuickOpen }],
    aboveFiles: [
      { when: ({ view }) => view.files.length > 0, load: () => import('./QuickOpenButton.svelte') },
    ],
  },
  commands: [
    {
      order: 35,
      label: 'Go to file',
      icon: FileSearch,
      chord: CHORDS.goToFile,
      when: ({ shell }) => !!shell.view?.files.length,
      run: ({ shell }) => (shell.overlay = 'quick-open'),
    },
  ],
} satisfies UiTables;
