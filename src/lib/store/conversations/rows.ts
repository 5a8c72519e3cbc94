/**
 * Reads the conversation list. A conversation gets a row once it has begun, and the row is as of its last commit,
 * so call `Store.flush` first to include this tab's latest changes. Rows come in order of id.
 */
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import type { Store } from '../store';

export function readRow({ db }: Store, id: string): Promise<ConversationRow | undefined> {
  return db.list.get(id);
}

/** The rows of those conversations that have one, in the order given. */
export async function readRows({ db }: Store, ids: string[]): Promise<ConversationRow[]> {
  return (await db.list.bulkGet(ids)).filter((row) => row !== undefined);
}

export function allRows({ db }: Store): Promise<ConversationRow[]> {
  return db.list.toArray();
}

/** The ids of the conversations in a project, or of those that share a workspace. */
export function conversationsIn(
  { db }: Store,
  place: { project: string } | { workspace: string },
): Promise<string[]> {
  return db.list.where(place).primaryKeys();
}

export function leastRecentlyUpdatedRow({ db }: Store): Promise<ConversationRow | undefined> {
  return db.list.orderBy('updatedAt').first();
}
