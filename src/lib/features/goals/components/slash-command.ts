import type { SlashCommand } from '$lib/ui/entries';
import { goalArgument } from '../model';

export const GOAL_COMMAND: SlashCommand = {
  order: 40,
  name: 'goal',
  description: 'Keep working until a judge finds it done',
  argument: '<objective> [--max 10] [--check file]',
  findArgument: goalArgument,
  async run(view, argument, withFiles) {
    const { parseGoal } = await import('../command');
    const goal = await parseGoal(argument, view.session.workspace);
    return withFiles((attachments) => view.request({ kind: 'goal', goal, attachments }));
  },
};
