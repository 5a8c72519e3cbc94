import type { UiTables } from '$lib/ui/feature';
import JudgeSetting from './JudgeSetting.svelte';
import { GOAL_COMMAND } from './slash-command';

export default {
  slots: {
    aboveComposer: [
      {
        when: ({ view }) => view.path.some(({ kind }) => kind === 'goal'),
        load: () => import('./GoalBanner.svelte'),
      },
    ],
    chatSettings: [{ component: JudgeSetting }],
  },
  cards: { goal: () => import('./GoalCard.svelte') },
  slashCommands: [GOAL_COMMAND],
} satisfies UiTables;
