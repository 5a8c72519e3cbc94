import Share from '@lucide/svelte/icons/share';
import type { Command } from '$lib/ui/entries';
import type { UiTables } from '$lib/ui/feature';
import { FORMATS, isExportable, type ExportFormat } from '../formats';

function commandFor(format: ExportFormat): Command {
  return {
    label: `Export as ${format.label}`,
    icon: Share,
    when: ({ shell: { view } }) => view?.canvas !== undefined && isExportable(view.canvas),
    async run({ shell: { view } }) {
      const file = view?.canvas;
      if (!file) return;
      view.canvasOpen = true;
      const { exportsOf } = await import('./export-job.svelte');
      await exportsOf(view).start(file, format);
    },
  };
}

export default {
  slots: {
    canvasHeader: [
      { when: ({ open }) => isExportable(open.file), load: () => import('./ExportMenu.svelte') },
    ],
    aboveEditor: [{ load: () => import('./ExportStatus.svelte') }],
  },
  commands: FORMATS.map(commandFor),
  tools: { export_file: { icon: Share } },
} satisfies UiTables;
