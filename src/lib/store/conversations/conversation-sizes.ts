import { conversationDoc, workspaceDoc, workspaceIdOf } from '../documents/document-ids';
import type { Store } from '../store';

export interface ConversationSize {
  id: string;
  title: string;
  bytes: number;
}

/** A conversation's size includes its files and their revisions. A blob that several share counts for each of them. */
export async function largestConversations({ db }: Store, count: number): Promise<ConversationSize[]> {
  const blobSizes = new Map<string, number>();
  const sizes = new Map<string, number>();
  const add = (doc: string, bytes: number): void => {
    const workspace = workspaceIdOf(doc);
    const owner = workspace === undefined ? doc : workspaceDoc(workspace);
    sizes.set(owner, (sizes.get(owner) ?? 0) + bytes);
  };
  await db.blobs.each(({ hash, data }) => blobSizes.set(hash, data.length));
  await db.blobRefs.each(({ doc, hash }) => add(doc, blobSizes.get(hash) ?? 0));
  await db.updates.each(({ doc, data }) => add(doc, data.length));
  return (await db.list.toArray())
    .map(({ id, title, workspace }) => ({
      id,
      title,
      bytes: (sizes.get(conversationDoc(id)) ?? 0) + (sizes.get(workspaceDoc(workspace)) ?? 0),
    }))
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, count);
}
