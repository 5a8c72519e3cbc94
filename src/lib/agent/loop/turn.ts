import { TRY_AGAIN } from '$lib/domain/conversation/unfinished';
import { warnIfLooping } from '../prompt/looping';
import { logNotices } from '../prompt/notices';
import { setupOf } from '../prompt/setup';
import { RunFailure, type Run } from '../run';
import { answerCalls, stillOffered } from './calls';
import { addQueuedMessages } from './messages';
import { EmptyReply, requestReply } from './reply';
import { faultInReply, EMPTY_REPLY } from './reply-faults';

const SAME_FAILURE_LIMIT = 3;
/** How often in a row the model is asked again after a reply that leads nowhere. */
const REPLY_FAULT_RETRIES = 2;

/** Asks the model and runs its tool calls, again and again, until it answers without any. */
export async function takeTurn(run: Run): Promise<void> {
  const { stepLimit } = run.services.settings.preferences.value;
  const failures = new Map<string, number>();
  let faults = 0;
  for (let step = 0; step < stepLimit; step++) {
    await addQueuedMessages(run);
    await run.services.connections.prepare((await setupOf(run)).model, run.signal);
    await logNotices(run);
    warnIfLooping(run);
    const reply = await requestReply(run).catch((error: unknown) => {
      if (!(error instanceof EmptyReply)) throw error;
    });
    const calls = reply?.event.toolCalls ?? [];
    if (!reply || calls.length === 0) {
      const fault = reply ? faultInReply(reply, run.path) : EMPTY_REPLY;
      if (!fault || (fault === EMPTY_REPLY && (await allowsEmptyReply(run)))) return;
      // It comes before a failure too, so that Continue has something to ask.
      run.append({ kind: 'context', note: `${TRY_AGAIN} ${fault.note}` });
      if (faults++ === REPLY_FAULT_RETRIES) throw new RunFailure('other', fault.failure);
      continue;
    }

    faults = 0;
    const outcomes = await answerCalls(run, await stillOffered(run, reply.offered), calls);
    for (const [index, { failed, changes }] of outcomes.entries()) {
      const signature = `${calls[index]?.name}${calls[index]?.arguments}`;
      // Running the same script again after mending it is progress, not a loop.
      if (changes?.length && !failed) failures.clear();
      if (failed) failures.set(signature, (failures.get(signature) ?? 0) + 1);
    }
    if (Math.max(...failures.values()) >= SAME_FAILURE_LIMIT) {
      throw new RunFailure(
        'loop',
        `The agent made the same failing call ${SAME_FAILURE_LIMIT} times. Give it a hint, or let it go on.`,
      );
    }
  }
  throw new RunFailure(
    'steps',
    `The agent has taken ${stepLimit} ${stepLimit === 1 ? 'step' : 'steps'}, the limit in Settings. Let it go on?`,
  );
}

async function allowsEmptyReply(run: Run): Promise<boolean> {
  for (const feature of run.features.toReversed()) if (await feature.allowsEmptyReply?.(run)) return true;
  return false;
}
