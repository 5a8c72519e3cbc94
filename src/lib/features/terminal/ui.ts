import { CHORDS } from '$lib/ui/commands/shortcuts';
import type { UiFeature } from '$lib/ui/feature';

const tables = (): Promise<typeof import('./components/tables')> => import('./components/tables');

export const terminalUi: UiFeature = {
  shortcuts: [{ chord: CHORDS.terminal, run: async ({ view }) => view && (await tables()).toggle(view) }],
  tables,
};
