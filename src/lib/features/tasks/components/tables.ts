import ListChecks from '@lucide/svelte/icons/list-checks';
import Package from '@lucide/svelte/icons/package';
import type { UiTables } from '$lib/ui/feature';
import AutoCompleteSetting from './AutoCompleteSetting.svelte';
import PlansButton from './PlansButton.svelte';

export default {
  slots: {
    headerEnd: [
      {
        when: ({ view }) => view.path.some((event) => event.kind === 'task' || 'task' in event),
        component: PlansButton,
      },
    ],
    chatSettings: [{ component: AutoCompleteSetting }],
  },
  cards: { task: () => import('./TaskCard.svelte') },
  tools: {
    start_task: { icon: ListChecks },
    update_task_step: { icon: ListChecks },
    get_task_status: { icon: ListChecks },
    complete_task: { icon: ListChecks },
    stop_task: { icon: ListChecks },
  },
  conversationMenu: [
    {
      group: 'content',
      order: 40,
      label: 'Artifacts',
      icon: Package,
      when: (_, row) => !!row,
      run: (view) => view.openPanel(() => import('./ArtifactsPanel.svelte')),
    },
  ],
} satisfies UiTables;
