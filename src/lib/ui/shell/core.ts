import { SHORTCUTS } from '../commands/shortcuts';
import type { UiFeature } from '../feature';

/** The core's own entries, in the same form as a feature's. */
export const core: UiFeature = {
  slots: {
    overlay: [
      {
        when: ({ shell }) => shell.overlay === 'shortcuts',
        load: () => import('../commands/ShortcutsDialog.svelte'),
      },
    ],
  },
  shortcuts: SHORTCUTS,
  tables: () => import('./tables'),
};
