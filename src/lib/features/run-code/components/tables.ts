import SquareTerminal from '@lucide/svelte/icons/square-terminal';
import Terminal from '@lucide/svelte/icons/terminal';
import type { UiTables } from '$lib/ui/feature';

export default {
  slots: {
    canvasHeader: [{ load: () => import('./RunButton.svelte') }],
    belowEditor: [{ load: () => import('./Console.svelte') }],
    files: [{ load: () => import('./UnkeptFiles.svelte') }],
  },
  tools: { run_code: { icon: Terminal, view: () => import('./AgentOutput.svelte') } },
  settings: [
    {
      order: 60,
      id: 'code',
      title: 'Running code',
      icon: SquareTerminal,
      load: () => import('./ScriptSettings.svelte'),
    },
  ],
} satisfies UiTables;
