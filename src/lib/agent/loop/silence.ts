import { awaitedChildren } from '$lib/features/children/reports';
import { openGoal } from '$lib/features/goals/log';
import { completeIfQuiet } from '$lib/features/tasks/quiet';
import type { Run } from '../run';

/** Whether a model that sent an empty reply has good reason to say nothing. A task that it has finished is closed. */
export async function mayBeSilent(run: Run): Promise<boolean> {
  const waitsForChild = awaitedChildren(run).some(({ report }) => !report);
  return waitsForChild || !!openGoal(run.path) || completeIfQuiet(run);
}
