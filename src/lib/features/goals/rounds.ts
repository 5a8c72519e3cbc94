import { takeTurns } from '$lib/agent/loop/team';
import { logNotices } from '$lib/agent/prompt/notices';
import { RunFailure, type Run } from '$lib/agent/run';
import { messageOf } from '$lib/base/errors';
import type { Attachment } from '$lib/domain/conversation/events';
import { awaitChildren } from '$lib/features/children/wait';
import { checkpointTime } from '$lib/workspace/files/written-since';
import { judge, NoVerdictError } from './judge';
import { endGoal, goalAt, openGoal } from './log';
import { canResume, roundLabel, type Goal, type GoalSpec } from './model';

export async function startGoal(run: Run, spec: GoalSpec, attachments?: Attachment[]): Promise<void> {
  await logNotices(run);
  const since = await checkpointTime(run.session.workspace);
  const check =
    spec.check &&
    ` The script ${spec.check.path}, as it stands now, must exit 0. Editing it changes nothing.`;
  const instruction = `This is a goal. Work on it without asking questions. A judge will then look at the files and the results of runs. Your last reply counts only where the objective asks for an answer.${check ?? ''}`;
  run.append({ kind: 'user', text: spec.objective, instruction, attachments });
  run.append({ kind: 'goal', change: { action: 'start', since, ...spec } });
}

/** False if there is nothing to resume. */
export function resumeGoal(run: Run): boolean {
  const goal = goalAt(run.path);
  if (!goal || !canResume(goal)) return false;
  run.append({ kind: 'goal', change: { action: 'resume' } });
  run.append({ kind: 'context', note: feedbackNote(goal) });
  return true;
}

/** Runs rounds until the goal ends. A new message or goal from the user stops the run. */
export async function runRounds(run: Run): Promise<void> {
  const { services, session } = run;
  const unwatch = session.conversation.inbox.subscribe(() => {
    if (run.queued.some(({ kind }) => kind === 'message' || kind === 'goal')) services.runs.stop(session.id);
  });
  try {
    for (let goal = openGoal(run.path); goal; goal = openGoal(run.path)) await runRound(run, goal);
  } catch (error) {
    if (error instanceof NoVerdictError) return endGoal(run, 'failed', error.message);
    const paused = error instanceof RunFailure && ['steps', 'limit', 'consent'].includes(error.kind);
    if (run.signal.aborted || paused) endGoal(run, 'interrupted');
    else endGoal(run, 'failed', messageOf(error));
    throw error;
  } finally {
    unwatch();
  }
}

/** One round: the agent takes a turn, its children finish, and the judge gives a verdict. */
async function runRound(run: Run, goal: Goal): Promise<void> {
  await takeTurns(run);
  await awaitChildren(run);
  const { verdict, caveat } = await judge(run, goal);
  const verdicts = [...goal.verdicts, verdict];
  run.append({ kind: 'goal', change: { action: 'verdict', round: verdicts.length, ...verdict } });
  if (verdict.complete) endGoal(run, 'complete', caveat);
  else if (verdicts.length >= goal.maxRounds) endGoal(run, 'limit');
  else run.append({ kind: 'context', note: feedbackNote({ ...goal, verdicts }) });
}

function feedbackNote(goal: Goal): string {
  const last = goal.verdicts.at(-1);
  return [
    `${roundLabel(goal)}. The goal is not met yet: ${goal.objective}`,
    last?.missing && `The judge found missing: ${last.missing}`,
    last?.check?.passed === false && `Output of the check:\n${last.check.output}`,
    'Keep working on it.',
  ]
    .filter(Boolean)
    .join('\n');
}
