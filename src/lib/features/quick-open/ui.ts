import { CHORDS } from '$lib/ui/commands/shortcuts';
import type { UiFeature } from '$lib/ui/feature';

export const quickOpenUi: UiFeature = {
  shortcuts: [
    {
      chord: CHORDS.goToFile,
      // The browser's own Print serves a conversation without files, and a second press.
      when: ({ view, overlay }) => !!view?.files.length && !overlay,
      run: (shell) => (shell.overlay = 'quick-open'),
    },
  ],
  tables: () => import('./components/tables'),
};
