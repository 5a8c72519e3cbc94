import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
import GitMerge from '@lucide/svelte/icons/git-merge';
import type { UiTables } from '$lib/ui/feature';

export default {
  slots: {
    aboveTranscript: [{ when: ({ view }) => view.meta.parent, load: () => import('./ParentLink.svelte') }],
    transcriptEnd: [
      {
        when: ({ view }) => view.path.some(({ kind }) => kind === 'child'),
        load: () => import('./ChildApprovals.svelte'),
      },
    ],
  },
  cards: { child: () => import('./ChildCard.svelte') },
  tools: { launch_child_conversation: { icon: CornerDownRight }, apply_child_changes: { icon: GitMerge } },
} satisfies UiTables;
