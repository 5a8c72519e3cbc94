import type { Component } from 'svelte';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { Session } from '$lib/workspace/session';

type Kind = ConversationEvent['kind'];
type CardLoader<Event> = () => Promise<{ default: Component<{ session: Session; event: Event }> }>;

const CARDS: { [K in Kind]?: CardLoader<Extract<ConversationEvent, { kind: K }>> } = {
  error: () => import('./Failure.svelte'),
  summary: () => import('../usage/SummaryCard.svelte'),
  'summary-failed': () => import('../usage/SummaryFailure.svelte'),
  omission: () => import('../usage/OmissionCard.svelte'),
  task: () => import('$lib/features/tasks/components/TaskCard.svelte'),
  goal: () => import('$lib/features/goals/components/GoalCard.svelte'),
  child: () => import('$lib/features/children/components/ChildCard.svelte'),
};

export function cardOf(kind: Kind): CardLoader<ConversationEvent> | undefined {
  return Object.hasOwn(CARDS, kind) ? (CARDS[kind] as CardLoader<ConversationEvent>) : undefined;
}
