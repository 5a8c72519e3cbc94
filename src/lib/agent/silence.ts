import { awaitedChildren } from './children/reports';
import { pursuing } from './goals/log';
import { EmptyReply } from './reply';
import type { Run } from './run';
import { completeIfQuiet } from './tasks/quiet';

/** Throws the error again, unless it is an empty reply from a model that has good reason to say nothing. */
export async function excuseSilence(run: Run, error: unknown): Promise<undefined> {
  if (!(error instanceof EmptyReply)) throw error;
  const waitsForChild = awaitedChildren(run).some(({ report }) => !report);
  if (!waitsForChild && !pursuing.has(run) && !(await completeIfQuiet(run))) throw error;
}
