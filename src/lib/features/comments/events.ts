/** What comments add to a conversation's log. The comments themselves are in the workspace. */
import type { ConversationEvent } from '$lib/domain/conversation/events';

/** What a notice told the model of the open comments. */
export interface CommentsTold {
  /** A key for every message of an open thread, which changes with its text. */
  messages: string[];
  /** By the id of each thread that the note had room for, a hash of the letters that it quoted. */
  quotes: Record<string, number>;
}

declare module '$lib/domain/conversation/events' {
  interface ContextEvent {
    comments?: CommentsTold;
  }
  interface ToolOutcome {
    /** The thread that `add_comment` wrote in. */
    comment?: { file: string; thread: string };
  }
}

export function commentsToldIn(events: readonly ConversationEvent[]): CommentsTold[] {
  return events.flatMap((event) => (event.kind === 'context' && event.comments) || []);
}
