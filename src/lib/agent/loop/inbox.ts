import { continuationNote } from '$lib/domain/conversation/continuation';
import type { InboxEntry } from '$lib/domain/conversation/conversation';
import { callsForWork } from '$lib/domain/conversation/unfinished';
import { endGoal, openGoal, unstartedGoal } from '$lib/features/goals/log';
import { pursueGoal, resumeGoal, startGoal } from '$lib/features/goals/pursue';
import { changeTask, taskToCarry } from '$lib/features/tasks/log';
import { compact, undoSummary } from '../compaction/compact';
import { extendLimits } from '../model-calls/spend';
import { addMessage } from '../prompt/context';
import type { Run } from '../run';
import { isOutdated, withoutRepeats } from './repeats';
import { converse } from './team';

/** The work that a request calls for once it is in the log. */
type FollowUp = (run: Run) => Promise<void>;

type Handlers = {
  [Kind in InboxEntry['kind']]: (
    run: Run,
    entry: Extract<InboxEntry, { kind: Kind }>,
  ) => Promise<FollowUp | undefined> | FollowUp | undefined;
};

const HANDLERS: Handlers = {
  async message(run, entry) {
    return (await addMessage(run, entry)) ? converse : undefined;
  },

  async resume(run, { pastLimit }) {
    if (pastLimit) await extendLimits(run);
    const unstarted = unstartedGoal(run);
    if (unstarted) {
      const { parseGoal } = await import('$lib/features/goals/command');
      const goal = await parseGoal(unstarted, run.session.workspace);
      run.tip = null;
      await startGoal(run, goal);
      return pursueGoal;
    }
    const last = run.path.findLast(({ kind }) => kind !== 'error');
    // Going on from the pause or failure that ended a goal goes on with the goal.
    if (last?.kind === 'goal' && last !== run.path.at(-1)) resumeGoal(run);
    askForRest(run);
    return openGoal(run.path) ? pursueGoal : converse;
  },

  async task(run, { change }) {
    return (await changeTask(run, change)) && callsForWork(change) ? converse : undefined;
  },

  async goal(run, { goal, attachments }) {
    await startGoal(run, goal, attachments);
    return pursueGoal;
  },

  'resume-goal'(run) {
    if (!resumeGoal(run)) return undefined;
    askForRest(run);
    return pursueGoal;
  },

  /** Every run ends by hearing from its children, so this one has only to start. */
  children: () => undefined,

  compact: () => async (run) => void (await compact(run)),

  'undo-summary': (run, { summary }) => void undoSummary(run, summary),

  /** Removes a failure, and with it a message that never got an answer. */
  dismiss({ session: { conversation } }, { error }) {
    const doomed: string[] = [];
    const failure = conversation.tree.get(error);
    // Neither of these is any fault of the message before it.
    const keepsMessage = failure?.kind === 'error' && ['summary', 'limit'].includes(failure.cause);
    let passedMessage = false;
    for (const { id, kind, parent } of conversation.tree.pathTo(error).reverse()) {
      const isLeaf = conversation.tree.childrenOf(id).every((child) => doomed.includes(child.id));
      // The note after a child's report holds its answer, which the model is told only once.
      const isAside =
        kind === 'summary-failed' ||
        kind === 'omission' ||
        (kind === 'context' && conversation.tree.get(parent ?? '')?.kind !== 'child');
      const removable =
        isAside || (!passedMessage && (kind === 'error' || (kind === 'user' && !keepsMessage)));
      if (!isLeaf || !removable) break;
      passedMessage ||= kind === 'user';
      doomed.push(id);
    }
    conversation.remove(doomed);
    return undefined;
  },
};

function askForRest(run: Run): void {
  const note = continuationNote(run.path);
  if (note) run.append({ kind: 'context', note });
}

/** A goal that a closed tab or a branch left open goes on with these. Any other request interrupts it. */
const KEEP_GOAL: InboxEntry['kind'][] = ['resume', 'resume-goal', 'dismiss'];

/** Moves the oldest request out of the inbox and into the log. */
export async function admitNext(run: Run): Promise<FollowUp | undefined> {
  const [entry] = run.queued;
  if (!entry) return undefined;
  const { tree, inbox } = run.session.conversation;
  if (tree.get(entry.viewed ?? '')) run.tip = tree.newestLeaf(entry.viewed)?.id ?? null;
  const viewed = run.path;
  if (entry.after !== undefined) run.tip = entry.after;
  const isEdit = entry.after !== undefined && (entry.kind === 'message' || entry.kind === 'goal');
  const task = isEdit && taskToCarry(run, viewed);
  try {
    if (isOutdated(entry, run)) return undefined;
    if (!KEEP_GOAL.includes(entry.kind)) endGoal(run, 'interrupted');
    const followUp = await HANDLERS[entry.kind](run, entry as never);
    if (followUp && task) run.append({ kind: 'context', note: '', task });
    return followUp && (() => withoutRepeats(entry, run, followUp));
  } finally {
    inbox.delete(entry.id);
  }
}
