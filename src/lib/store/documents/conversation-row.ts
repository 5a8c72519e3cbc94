import type * as Y from 'yjs';
import { excerpt } from '$lib/base/text';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { asLongWork } from '$lib/domain/conversation/long-work';
import { isUnfinished } from '$lib/domain/conversation/unfinished';
import { Conversation } from './conversation';
import { conversationIdOf } from './document-ids';

const REQUEST_LENGTH = 160;

/** The list row of a document, if it is a conversation that has begun. */
export function conversationRowOf(docId: string, doc: Y.Doc): ConversationRow | undefined {
  const id = conversationIdOf(docId);
  if (id === undefined) return undefined;
  const conversation = Conversation.of(doc);
  const { head: _head, canvas: _canvas, canvases: _canvases, readAt, ...meta } = conversation.meta.value;
  if (meta.createdAt === undefined) return undefined;
  const path = conversation.path.value;
  const last = path.at(-1);
  const work = asLongWork(last);
  const request = path.findLast((event) => event.kind === 'user');
  // A denied consent is the user's own answer: nothing waits for them, and nothing went wrong.
  const halted = last?.kind === 'error' && last.cause !== 'consent';
  const waiting = halted && ['steps', 'loop', 'limit'].includes(last.cause);
  return {
    ...meta,
    id,
    title: conversation.title,
    workspace: meta.workspace ?? id,
    updatedAt: Math.max(meta.createdAt, last?.time ?? 0),
    lastRequest: excerpt(request?.text || request?.attachments?.[0]?.path || '', REQUEST_LENGTH),
    waiting,
    failed:
      (halted && !waiting) ||
      (work?.kind === 'goal' && work.change.action === 'end' && work.change.status === 'failed'),
    ...(meta.automation && { unfinished: isRunUnfinished(path) }),
    unread: last?.kind === 'assistant' && last.time > (readAt ?? Infinity),
  };
}

/** Whether an automation's run ended before its reply, its goal or its children were done. */
function isRunUnfinished(path: readonly ConversationEvent[]): boolean {
  const asked = path.findLast((event) => event.kind === 'user' || asLongWork(event)?.kind === 'goal');
  const work = asLongWork(asked);
  if (work?.kind === 'goal') return work.change.action !== 'end' || work.change.status !== 'complete';
  const children = path.map(asLongWork).filter((record) => record?.kind === 'child');
  // A child whose last event is its launch was still running.
  const latest = new Map(children.map(({ change }) => [change.child, change.action]));
  return !asked || isUnfinished(path) || [...latest.values()].includes('launch');
}
