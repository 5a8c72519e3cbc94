import { delay, throttle } from '$lib/domain/async';
import type { StreamingReply } from '$lib/domain/conversation';
import type { AssistantEvent } from '$lib/domain/events';
import { newId } from '$lib/domain/ids';
import { ModelError } from '$lib/models/model';
import type { Conversation } from '$lib/store/conversation';
import { CallProgress, labelOf } from './call-progress';
import { buildRequest } from './request';
import type { Run } from './run';
import { setupOf, type Setup } from './setup';
import { recordSpend } from './spend';

type Ending = Pick<AssistantEvent, 'end' | 'toolCalls' | 'usage' | 'replay'>;

/** How often streamed text reaches the screen. */
const SHOW_EVERY_MS = 40;
const RETRY_DELAYS_MS = [2000, 6000, 15_000];
const LONGEST_RETRY_MS = 90_000;

/** Gets the model's next reply into the log. If it fails part-way, what arrived is kept. */
export async function requestReply(run: Run): Promise<AssistantEvent> {
  for (let attempt = 0; ; attempt++) {
    const setup = await setupOf(run);
    const { tip } = run;
    try {
      return await streamReply(run, setup);
    } catch (error) {
      if (!(error instanceof ModelError) || run.tip !== tip) throw error;
      await prepareRetry(run, setup, error, attempt);
    }
  }
}

/** Does what may let the same request succeed, or throws the error again. */
async function prepareRetry(run: Run, setup: Setup, error: ModelError, attempt: number): Promise<void> {
  if (error.kind === 'no-tools' && setup.tools.length > 0)
    return run.services.connections.learn(setup.model, { tools: false });
  if (error.kind === 'no-vision' && setup.info.vision !== false)
    return run.services.connections.learn(setup.model, { vision: false });
  const backOff = RETRY_DELAYS_MS[attempt];
  const wait = error.retryAfterMs ?? backOff ?? 0;
  const passing = error.kind === 'rate-limit' || error.kind === 'overloaded';
  if (!passing || backOff === undefined || wait > LONGEST_RETRY_MS) throw error;
  run.show({ retry: { at: Date.now() + wait, reason: error.message } });
  await delay(wait, run.signal);
}

async function streamReply(run: Run, setup: Setup): Promise<AssistantEvent> {
  const { conversation } = run.session;
  const { store, connections } = run.services;
  run.signal.throwIfAborted();
  run.show({ activity: 'Thinking' });
  const [model, request] = await Promise.all([
    connections.open(setup.model),
    buildRequest(run.path, setup, store.blobs),
  ]);

  const start = {
    id: newId(),
    parent: run.tip,
    time: conversation.nextTime(),
    device: store.deviceId,
    model: setup.model,
  };
  const reply: StreamingReply = { ...start, text: '', reasoning: '' };
  const show = throttle(SHOW_EVERY_MS, () => conversation.streams.write(reply.id, reply));
  const calls = new CallProgress(run, setup.tools);
  const finish = (ending: Ending): AssistantEvent | undefined => {
    show.cancel();
    calls.end();
    const event = endStream(conversation, reply, ending);
    run.tip = event?.id ?? run.tip;
    return event;
  };

  conversation.streams.start(start);
  let ending: Ending | undefined;
  try {
    for await (const event of model.stream(request, run.signal)) {
      if (event.type === 'text' || event.type === 'reasoning') reply[event.type] += event.delta;
      else if (event.type === 'tool-call') calls.add(event);
      else if (event.type === 'text-was-reasoning') {
        Object.assign(reply, { reasoning: reply.reasoning + reply.text, text: '' });
        conversation.streams.write(reply.id, reply);
      } else {
        const toolCalls = event.toolCalls.map((call) => ({
          ...call,
          label: labelOf(call, setup.tools, run.session),
        }));
        ending = {
          end: event.end,
          usage: event.usage,
          replay: event.replay,
          ...(toolCalls.length > 0 && { toolCalls }),
        };
      }
      show.schedule();
    }
  } catch (error) {
    finish({ end: run.signal.aborted ? 'stopped' : 'cut' });
    throw error;
  }
  recordSpend(conversation, 'reply', setup.model, ending?.usage);
  const event = finish(ending ?? { end: 'cut' });
  if (event) return event;
  throw new Error(
    ending?.end === 'length'
      ? 'The model reached its output limit before it finished a tool call. Ask for something smaller, or raise the limit.'
      : 'The model sent an empty reply. Try again, or choose another model.',
  );
}

/** Turns a stream into its event, unless nothing arrived. */
export function endStream(
  conversation: Conversation,
  reply: StreamingReply,
  ending: Ending,
): AssistantEvent | undefined {
  const { id, parent, model, text, reasoning } = reply;
  return conversation.doc.transact(() => {
    conversation.streams.end(id);
    if (!text.trim() && !reasoning.trim() && !ending.toolCalls) return undefined;
    const draft = {
      kind: 'assistant',
      model,
      text,
      reasoning: reasoning.trim() || undefined,
      ...ending,
    } as const;
    return conversation.append(parent, draft, id) as AssistantEvent;
  });
}
