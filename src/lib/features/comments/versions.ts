/** An agent's comments belong to the reply that wrote them, so Edit and Regenerate do not pile them up. */
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { Session } from '$lib/workspace/session';
import { Comments, type Message, type Thread } from './comments';

type Path = readonly ConversationEvent[];

/** Shelves the comments from other versions of the conversation, and brings back those from this one. */
export function followVersion(session: Session, path: Path): void {
  const comments = Comments.in(session.workspace.volume.table.doc);
  const threads = comments.withShelved.value;
  if (threads.length === 0) return;
  const isElsewhere = isOffPath(session, path);
  const isOurs = ({ origin }: Message): boolean => !!session.conversation.tree.get(origin?.event ?? '');
  const stale = new Set(threads.flatMap((thread) => unanswered(thread, isElsewhere)));
  comments.shelve(threads.flatMap(({ messages }) => messages).filter(isOurs), (message) =>
    stale.has(message),
  );
}

/**
 * Deletes from a project's files the comments of the replies that a run replaces. A project outlives the conversation,
 * so nothing could bring back what was shelved there.
 */
export function dropReplacedComments(session: Session, path: Path): void {
  const { volume: own, volumes } = session.workspace;
  for (const { table } of volumes.filter((volume) => volume !== own)) {
    const isElsewhere = isOffPath(session, path);
    remove(
      Comments.in(table.doc),
      (message) => message.origin?.conversation === session.id && isElsewhere(message),
    );
  }
}

/** Takes out of a branch's copies of the files the comments from replies that the branch does not have. */
export function dropLaterComments(source: Session, path: Path, branch: Session): void {
  remove(Comments.in(branch.workspace.volume.table.doc), isOffPath(source, path));
}

/** An event that is unknown may be another conversation's, or may not have arrived from another device yet. */
function isOffPath({ conversation: { tree } }: Session, path: Path): (message: Message) => boolean {
  const ids = new Set(path.map(({ id }) => id));
  return ({ origin }) => !!origin && !ids.has(origin.event) && !!tree.get(origin.event);
}

function remove(comments: Comments, isStale: (message: Message) => boolean): void {
  for (const thread of comments.withShelved.value) {
    const stale = unanswered(thread, isStale);
    if (stale.length > 0) comments.delete(thread, stale);
  }
}

/** A message that someone has answered stays, and so does a resolved thread. */
function unanswered({ messages, resolved }: Thread, isStale: (message: Message) => boolean): Message[] {
  return resolved ? [] : messages.slice(messages.findLastIndex((message) => !isStale(message)) + 1);
}
