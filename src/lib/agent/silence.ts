import { awaitedChildren } from './children/reports';
import { openGoal } from './goals/log';
import type { Run } from './run';
import { completeIfQuiet } from './tasks/quiet';

/** Whether a model that sent an empty reply has good reason to say nothing. A task that it has finished is closed. */
export async function mayBeSilent(run: Run): Promise<boolean> {
  const waitsForChild = awaitedChildren(run).some(({ report }) => !report);
  return waitsForChild || !!openGoal(run.path) || completeIfQuiet(run);
}
