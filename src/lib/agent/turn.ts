import { answerCall, stillOffered } from './calls';
import { addQueuedMessages, noteContext } from './context';
import { requestReply } from './reply';
import { RunFailure, type Run } from './run';
import { excuseSilence } from './silence';

const SAME_FAILURE_LIMIT = 3;

/** Asks the model and runs its tool calls, again and again, until it answers without any. */
export async function takeTurn(run: Run): Promise<void> {
  const { stepLimit } = run.services.settings.preferences.value;
  const failures = new Map<string, number>();
  for (let step = 0; step < stepLimit; step++) {
    await addQueuedMessages(run);
    await noteContext(run);
    const reply = await requestReply(run).catch((error: unknown) => excuseSilence(run, error));
    if (!reply?.event.toolCalls?.length) return;

    const tools = await stillOffered(run, reply.offered);
    for (const call of reply.event.toolCalls) {
      const { failed, changes } = await answerCall(run, tools, call);
      const signature = call.name + call.arguments;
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
