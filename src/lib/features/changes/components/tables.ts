import FileDiff from '@lucide/svelte/icons/file-diff';
import { resultsOf } from '$lib/domain/conversation/transcript';
import type { UiTables } from '$lib/ui/feature';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { showChanges } from './show-changes';

export default {
  slots: {
    headerEnd: [
      {
        // Reading `view.files` makes this follow the checkout.
        when: ({ view, session }) => view.files && workingTreeOf(session.workspace),
        load: () => import('./HeaderButton.svelte'),
      },
    ],
    afterReplyFiles: [
      {
        when: ({ item }) => resultsOf(item).some(({ changes, leftovers }) => changes?.length || leftovers),
        load: () => import('./ReplyButton.svelte'),
      },
    ],
    diffActions: [
      { when: ({ before, after }) => before !== after, load: () => import('./CanvasPatchButton.svelte') },
    ],
    checkoutActions: [{ load: () => import('./BarButton.svelte') }],
    checkoutTools: [{ load: () => import('./BarPatchButton.svelte') }],
  },
  conversationMenu: [
    {
      group: 'content',
      label: 'All changes',
      icon: FileDiff,
      when: (view, row) => !!row || view.files.length > 0,
      run: (view) => showChanges(view),
    },
  ],
} satisfies UiTables;
