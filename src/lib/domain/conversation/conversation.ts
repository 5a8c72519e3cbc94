import { excerpt } from '$lib/base/text';
import type { AgentConfig } from '../config';
import type { ModelRef, Usage } from '../models';
import type { LimitConsent, SpendingLimit } from '../spending';
import type { Author, ConversationEvent, UserMessage } from './events';

const TITLE_LENGTH = 60;

/** What can change about a conversation, as opposed to its events. A feature adds fields by declaration merging. */
export interface ConversationMeta extends AgentConfig {
  /** Set by the first message or canvas. Until then the conversation has not begun, and is not listed. */
  createdAt?: number;
  title?: string;
  archived?: boolean;
  pinned?: boolean;
  tags?: string[];
  project?: string;
  /** The conversation that this one was branched from. */
  origin?: string;
  /** The conversation that launched this one, and to which its spending counts. */
  parent?: string;
  /** The automation that started it, with the name that it had then. */
  automation?: { id: string; name: string };
  /** The conversation's own id, unless it shares another's files. */
  workspace?: string;
  /** The sibling that the user last picked. They see the path through it to the newest leaf. */
  head?: string;
  /** The file open in the canvas. */
  canvas?: string;
  /** Every file that has been open in the canvas. */
  canvases?: string[];
  /** The time of the newest event that the user has had on screen. */
  readAt?: number;
  /** In place of the limit in Settings. */
  limit?: SpendingLimit;
  /** What had been spent when the user last agreed to go past the limit. */
  limitFrom?: LimitConsent;
}

/** The chosen title, else the start of the first message. */
export function titleOf({ title, canvas }: ConversationMeta, path: readonly ConversationEvent[]): string {
  const first = path.find((event) => event.kind === 'user');
  const start = excerpt(first?.text || first?.attachments?.[0]?.path || '', TITLE_LENGTH);
  return title ?? (start || (canvas ? 'Untitled canvas' : 'New conversation'));
}

/** What the sidebar needs of a conversation. It is derived, and written with every update. */
export interface ConversationRow extends Omit<ConversationMeta, 'head' | 'canvas' | 'canvases' | 'readAt'> {
  id: string;
  title: string;
  workspace: string;
  updatedAt: number;
  /** The start of the user's last message. Empty when there is none. */
  lastRequest: string;
  /** The agent has paused to ask whether to go on. */
  waiting: boolean;
  failed: boolean;
  /** Only on an automation's run: its work has not come to a good end, or not yet. */
  unfinished?: boolean;
  unread: boolean;
}

/** The kinds of request. A feature adds its own by declaration merging. */
export interface RequestKinds {
  message: { kind: 'message'; message: UserMessage };
  resume: { kind: 'resume'; pastLimit?: boolean };
  compact: { kind: 'compact' };
  'undo-summary': { kind: 'undo-summary'; summary: string };
  dismiss: { kind: 'dismiss'; error: string };
}

/**
 * What a tab asks of whichever tab runs the conversation. `after` names the event to go on from, which makes
 * a sibling when that event already has a child. Without it the run goes on from where it is.
 */
export type InboxRequest = { after?: string | null } & RequestKinds[keyof RequestKinds];

export type InboxEntry = InboxRequest & {
  id: string;
  time: number;
  device: string;
  /** The last event of the version that the user had on screen. Without `after`, the request belongs to that version. */
  viewed?: string;
};

/** One model call. Unlike events, these are never copied to a branch or dismissed. */
export interface Spend {
  id: string;
  time: number;
  purpose: string;
  model: ModelRef;
  usage: Usage;
  /** The user's message that led to it. */
  turn?: string;
}

/** A reply while it streams. It becomes the assistant event with the same id. */
export interface StreamingReply {
  id: string;
  parent: string | null;
  time: number;
  device: string;
  model: ModelRef;
  author?: Author;
  text: string;
  reasoning: string;
}
