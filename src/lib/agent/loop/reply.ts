import { throttle } from '$lib/base/async';
import { newId } from '$lib/base/ids';
import type { StreamingReply } from '$lib/domain/conversation/conversation';
import type { AssistantEvent } from '$lib/domain/conversation/events';
import { ModelError } from '$lib/models/model';
import type { Conversation } from '$lib/store/documents/conversation';
import { conversationDoc } from '$lib/store/documents/document-ids';
import { RequestFitter, type Attempt } from '../compaction/request-fitter';
import { requireConsent } from '../model-calls/model-consent';
import { startsOver, waitToRetry } from '../model-calls/retry';
import { checkLimits, recordSpend, usageUntil } from '../model-calls/spend';
import { buildRequest } from '../prompt/request';
import type { Setup } from '../prompt/setup';
import { RunFailure, type Run } from '../run';
import type { Tool } from '../tool';
import { CallProgress, labelled } from './call-progress';

type Ending = Pick<AssistantEvent, 'end' | 'toolCalls' | 'usage' | 'replay'>;

export interface Reply {
  event: AssistantEvent;
  /** The tools that the request offered, which are what the names in the reply's calls mean. */
  offered: Tool[];
}

export class EmptyReply extends Error {}

/** Holds the part of a reply that arrived before a failure, while the request is retried. It is logged if every retry fails. */
interface Dropped {
  reply?: Pick<AssistantEvent, 'model' | 'author' | 'text' | 'reasoning' | 'usage'>;
}

/** Gets the model's next reply into the log. If it fails part-way, what arrived is kept. */
export async function requestReply(run: Run): Promise<Reply> {
  const dropped: Dropped = {};
  try {
    return await tryUntilAnswered(run, dropped);
  } catch (error) {
    // After an empty reply the model is asked once more.
    if (dropped.reply && !(error instanceof EmptyReply))
      run.append({ kind: 'assistant', ...dropped.reply, end: run.signal.aborted ? 'stopped' : 'cut' });
    throw error;
  }
}

async function tryUntilAnswered(run: Run, dropped: Dropped): Promise<Reply> {
  const fitter = new RequestFitter(run);
  for (let retries = 0; ;) {
    const setup = await fitter.prepare();
    await confirmModel(run, setup);
    await checkLimits(run, setup.model);
    const attempt = fitter.attempt(setup);
    const { tip } = run;
    try {
      return { event: await streamReply(run, attempt, retries, dropped), offered: setup.tools };
    } catch (error) {
      if (run.tip !== tip) throw error;
      attempt.rollBack();
      if (!(error instanceof ModelError)) throw error;
      if (learnFrom(run, setup, error) || (await fitter.recover(attempt, error))) continue;
      if (error.rejected) throw new RunFailure('rejected', error.message);
      await waitToRetry(run, error, retries++);
    }
  }
}

async function confirmModel(run: Run, { model, author }: Setup): Promise<void> {
  // No consent is needed for a model that the user picked for this member in this conversation.
  if (author && run.session.conversation.meta.value.memberModels?.[author.id]) return;
  await requireConsent(run, model, { label: author ? `A reply by ${author.name}` : 'A reply' });
}

/** Notes what a refusal says that the model cannot do, so that the next request is without it. False if it says nothing new. */
function learnFrom(run: Run, { model, info, tools }: Setup, { kind }: ModelError): boolean {
  const { connections } = run.services;
  if (kind === 'no-tools' && tools.length > 0) connections.learn(model, { tools: false });
  else if (kind === 'no-vision' && info.vision !== false) connections.learn(model, { vision: false });
  else return false;
  return true;
}

async function streamReply(
  run: Run,
  { setup, messages }: Attempt,
  retries: number,
  dropped: Dropped,
): Promise<AssistantEvent> {
  const { conversation } = run.session;
  const { store, connections } = run.services;
  run.signal.throwIfAborted();
  run.show({ activity: 'Thinking' });
  const [model, request] = await Promise.all([
    connections.open(setup.model),
    buildRequest(messages, setup, store.blobs),
  ]);

  const start = {
    id: newId(),
    parent: run.tip,
    time: conversation.nextTime(),
    device: store.deviceId,
    model: setup.model,
    author: setup.author,
  };
  const reply: StreamingReply = { ...start, text: '', reasoning: '' };
  // All the text that arrives together is written to the document in one update.
  const show = throttle(0, () => conversation.streams.write(reply.id, reply));
  const calls = new CallProgress(run, setup.tools);
  const finish = async (ending: Ending): Promise<AssistantEvent | undefined> => {
    show.cancel();
    calls.end();
    // A tab that was frozen reads the rest of the response before it hears that another has ended the reply.
    await store.refresh([conversationDoc(run.session.id)]).catch(() => undefined);
    if (!conversation.streams.value.some(({ id }) => id === reply.id)) return undefined;
    const event = endStream(conversation, reply, ending);
    run.tip = event?.id ?? run.tip;
    if (event) dropped.reply = undefined;
    return event;
  };

  conversation.streams.start(start);
  let ending: Ending | undefined;
  let written = 0;
  try {
    for await (const event of model.stream(request, run.signal)) {
      if (event.type === 'text' || event.type === 'reasoning') reply[event.type] += event.delta;
      else if (event.type === 'tool-call') calls.add(event);
      else if (event.type === 'text-was-reasoning') {
        Object.assign(reply, { reasoning: reply.reasoning + reply.text, text: '' });
        conversation.streams.write(reply.id, reply);
      } else {
        const toolCalls = event.toolCalls.map((call) => labelled(call, setup.tools, run.session));
        ending = {
          end: event.end,
          usage: event.usage,
          replay: event.replay,
          ...(toolCalls.length > 0 && { toolCalls }),
        };
      }
      if ('delta' in event) written += event.delta.length;
      show.schedule();
    }
  } catch (error) {
    const usage = usageUntil(error, run.services, setup.model, request, written);
    if (startsOver(error, retries, reply.text)) {
      const { author, text, reasoning } = reply;
      if (text.trim())
        dropped.reply = { model: setup.model, author, text, reasoning: reasoning.trim() || undefined, usage };
      Object.assign(reply, { text: '', reasoning: '' });
    }
    await finish({ end: run.signal.aborted ? 'stopped' : 'cut', usage });
    await recordSpend(run, 'reply', setup.model, usage);
    throw error;
  }
  const event = await finish(ending ?? { end: 'cut' });
  await recordSpend(run, 'reply', setup.model, ending?.usage);
  if (event) return event;
  run.signal.throwIfAborted();
  if (ending?.end !== 'length') throw new EmptyReply();
  throw new Error(
    'The model reached its output limit before it finished a tool call. Ask for something smaller, or raise the limit.',
  );
}

/** Turns a stream into its event, unless nothing arrived. */
export function endStream(
  conversation: Conversation,
  reply: StreamingReply,
  ending: Ending,
  time?: number,
): AssistantEvent | undefined {
  const { id, parent, model, author, text, reasoning } = reply;
  return conversation.doc.transact(() => {
    conversation.streams.end(id);
    if (!text.trim() && !reasoning.trim() && !ending.toolCalls) return undefined;
    const event = {
      kind: 'assistant',
      model,
      author,
      text,
      reasoning: reasoning.trim() || undefined,
      ...ending,
    } as const;
    return conversation.append(parent, event, id, time) as AssistantEvent;
  });
}
