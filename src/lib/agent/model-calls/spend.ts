import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import type { Spend } from '$lib/domain/conversation/conversation';
import type { ModelRef, Usage } from '$lib/domain/models';
import {
  addSpent,
  limitReached,
  NOTHING_SPENT,
  type LimitConsent,
  type ReachedAmount,
  type Spent,
} from '$lib/domain/spending';
import { priceOf } from '$lib/models/catalogue';
import { ModelError, type ModelRequest } from '$lib/models/model';
import { estimatedUsage, priced } from '$lib/models/usage';
import type { Store } from '$lib/store/store';
import { ancestorsOf } from '../ancestors';
import { RunFailure, type Run, type ViewedScope } from '../run';

/** What this device has spent today. It is counted apart from conversations, so that deleting one does not lower it. */
interface Day {
  date: string;
  spent: Spent;
  from?: LimitConsent;
}

interface ReachedLimit extends ReachedAmount {
  message: string;
  extend(): Promise<void>;
}

const DAY_SLOT = 'spending';

/** Counts a model call toward its conversation, those that launched it, and the day. */
export async function recordSpend(
  { services, session, path = session.conversation.path.value }: ViewedScope,
  purpose: string,
  model: ModelRef,
  reported: Usage | undefined,
): Promise<void> {
  if (!reported) return;
  const usage = { ...reported, local: services.connections.infoOf(model)?.local };
  const turn = path.findLast(({ kind }) => kind === 'user')?.id;
  const spend: Spend = { id: newId(), time: Date.now(), purpose, model, usage, turn };
  session.conversation.spend.put(spend);
  for (const id of await ancestorsOf(services, session)) {
    await withHandle(services.sessions.open(id), ({ conversation }) =>
      conversation.spend.put({ ...spend, purpose: 'child', turn: undefined }),
    );
  }
  // Full storage is reported by the save status, and must not end the run.
  await changeDay(services.store, (day) => ({ ...day, spent: addSpent(day.spent, usage) })).catch(
    () => undefined,
  );
}

/** What a call that failed or was stopped has used, after `written` characters of its reply. */
export function usageUntil(
  error: unknown,
  { settings, connections }: ViewedScope['services'],
  model: ModelRef,
  request: ModelRequest,
  written: number,
): Usage | undefined {
  const preset = settings.connections.get(model.connection)?.preset;
  const info = connections.infoOf(model);
  const price = preset && info ? priceOf(preset, info) : undefined;
  if (error instanceof ModelError && error.usage) return priced(error.usage, price);
  return written > 0 ? estimatedUsage(request, written, price) : undefined;
}

export async function spentToday(store: Store): Promise<Spent> {
  return (await dayOf(store)).spent;
}

/** Describes the spending limit that forbids a call to this model now, if there is one. */
export async function blockingLimit(scope: ViewedScope, model: ModelRef): Promise<string | undefined> {
  const reached = await reachedLimits(scope);
  const isLocal = scope.services.connections.infoOf(model)?.local;
  const stops = reached.some(({ stopsLocal }) => stopsLocal || !isLocal);
  // Continuing extends every limit that was reached, so the message names them all.
  return stops ? reached.map(({ message }) => message).join(' ') : undefined;
}

/** Pauses the run if a spending limit forbids a call to this model. */
export async function checkLimits(run: Run, model: ModelRef): Promise<void> {
  const limit = await blockingLimit(run, model);
  if (limit) throw new RunFailure('limit', `${limit} Allow as much again?`);
}

/** Starts each limit that was reached afresh from what has been spent. */
export async function extendLimits(run: Run): Promise<void> {
  for (const limit of await reachedLimits(run)) await limit.extend();
}

async function reachedLimits(scope: ViewedScope): Promise<ReachedLimit[]> {
  const limits = await Promise.all([conversationLimitOf(scope), dailyLimitOf(scope)]);
  return limits.filter((limit) => limit !== undefined);
}

/** Children share the limit of the conversation that began the work. */
async function conversationLimitOf({ services, session }: ViewedScope): Promise<ReachedLimit | undefined> {
  const { sessions, settings } = services;
  const root = (await ancestorsOf(services, session)).at(-1) ?? session.id;
  return withHandle(sessions.open(root), ({ conversation: { meta, spend } }) => {
    const { limit = settings.preferences.value.conversationLimit, limitFrom } = meta.value;
    const spent = spend.value.map(({ usage }) => usage).reduce(addSpent, NOTHING_SPENT);
    const reached = limitReached(limit, spent, limitFrom);
    if (!reached) return undefined;
    const consent: LimitConsent = { ...spent, limit };
    return {
      ...reached,
      message: `${root === session.id ? 'This' : 'The parent'} conversation has reached its spending limit of ${reached.amount}.`,
      extend: () =>
        withHandle(sessions.open(root), ({ conversation }) =>
          conversation.meta.update({ limitFrom: consent }),
        ),
    };
  });
}

async function dailyLimitOf({
  services: { settings, store },
}: ViewedScope): Promise<ReachedLimit | undefined> {
  const { dailyLimit } = settings.preferences.value;
  const day = dailyLimit && (await dayOf(store));
  const reached = day && limitReached(dailyLimit, day.spent, day.from);
  if (!reached) return undefined;
  return {
    ...reached,
    message: `This device has reached its daily spending limit of ${reached.amount}.`,
    extend: () => changeDay(store, (now) => ({ ...now, from: { ...now.spent, limit: dailyLimit } })),
  };
}

/** The stored day if it is today, and otherwise a new one. */
function today(stored: Day | undefined): Day {
  const date = new Date().toDateString();
  return stored?.date === date ? stored : { date, spent: NOTHING_SPENT };
}

async function dayOf(store: Store): Promise<Day> {
  return today(await store.slot<Day>(DAY_SLOT).get());
}

async function changeDay(store: Store, change: (day: Day) => Day): Promise<void> {
  await store.slot<Day>(DAY_SLOT).update((stored) => change(today(stored)));
}
