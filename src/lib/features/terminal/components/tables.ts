import SquareTerminal from '@lucide/svelte/icons/square-terminal';
import type { UiTables } from '$lib/ui/feature';
import { show, showRequests } from './shown';

export { toggle } from './shown';

export default {
  slots: {
    belowCanvas: [
      { when: ({ view }) => showRequests.get(view), load: () => import('./TerminalPane.svelte') },
    ],
    checkoutTools: [{ when: ({ view }) => view, load: () => import('./TerminalButton.svelte') }],
    consoleBar: [
      { when: ({ view }) => !showRequests.get(view), load: () => import('./TerminalButton.svelte') },
    ],
  },
  conversationMenu: [{ group: 'content', order: 15, label: 'Terminal', icon: SquareTerminal, run: show }],
} satisfies UiTables;
