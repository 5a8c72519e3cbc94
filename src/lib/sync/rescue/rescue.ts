/** When another device deletes a conversation without having seen work done here, that work is rescued first. */
import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { existingDocumentIds } from '$lib/store/catalog';
import { DRAFTS_DOC, draftTexts } from '$lib/store/conversations/drafts';
import { readRow } from '$lib/store/conversations/rows';
import type { Seen } from '$lib/store/database';
import { commentKey } from '$lib/store/documents/comments';
import { Conversation } from '$lib/store/documents/conversation';
import {
  conversationDoc,
  conversationIdOf,
  RESCUED_PREFIX,
  workspaceIdOf,
} from '$lib/store/documents/document-ids';
import { documentFrom, readDocument } from '$lib/store/read-document';
import type { Store } from '$lib/store/store';
import { picturesOf, RescuedWork } from './rescued-work';
import { unseenFiles, unseenMessages } from './unseen-work';

/**
 * Copies the unseen work of each deleted owner into a local document. Files that only an agent or a script changed are
 * rescued only if the user also wrote something in their workspace or its conversations.
 */
export async function rescue(store: Store, deletions: ReadonlyMap<string, { seen?: Seen }>): Promise<void> {
  if (deletions.size === 0) return;
  await store.refresh([DRAFTS_DOC]);
  const writtenIn = new Set<string>();
  for (const [owner, { seen }] of deletions) {
    const id = conversationIdOf(owner);
    const messages = id === undefined ? [] : await unseenMessages(store, id, seen);
    const unsent = id === undefined ? '' : await draftText(store, id);
    if (id === undefined || (messages.length === 0 && !unsent)) continue;
    writtenIn.add((await readRow(store, id))?.workspace ?? id);
    await saveRescued(store, id, (rescued, doc) => {
      for (const hash of messages.flatMap(picturesOf)) store.blobs.share(doc, hash);
      for (const message of messages) rescued.messages.put(message);
      if (unsent) rescued.about.set('unsent', unsent);
    });
  }
  for (const [owner, { seen }] of deletions) {
    const id = workspaceIdOf(owner);
    const files = id === undefined ? [] : await unseenFiles(store, id, seen);
    if (id === undefined || files.length === 0) continue;
    if (!files.some(({ byUser }) => byUser) && !writtenIn.has(id) && !(await existingRescue(store, id)))
      continue;
    const read = await Promise.all(files.map(async (file) => ({ ...file, content: await file.read() })));
    await saveRescued(store, id, async (rescued, doc) => {
      for (const { record, content, comments, copyDataTo } of read) {
        rescued.files.put({ ...record, hash: await store.blobs.put(doc, content) });
        for (const entry of comments) rescued.comments.set(commentKey(entry), entry);
        copyDataTo(rescued.doc);
      }
    });
  }
}

async function draftText(store: Store, id: string): Promise<string> {
  return withHandle(store.open(DRAFTS_DOC), ({ doc }) => draftTexts(doc, id).join('\n\n'));
}

/** The document that already holds rescued work of this conversation or workspace, if there is one. */
async function existingRescue(store: Store, id: string): Promise<string | undefined> {
  return (await existingDocumentIds(store, `${RESCUED_PREFIX}${id}/`))[0];
}

async function saveRescued(
  store: Store,
  id: string,
  fill: (rescued: RescuedWork, doc: string) => unknown,
): Promise<void> {
  const source = documentFrom((await readDocument(store, conversationDoc(id))).updates);
  const conversation = source && Conversation.of(source);
  const { project, canvas, createdAt } = conversation?.meta.value ?? {};
  const about = { title: createdAt === undefined ? undefined : conversation?.title, project, canvas };
  const target = (await existingRescue(store, id)) ?? `${RESCUED_PREFIX}${id}/${newId()}`;
  await withHandle(store.open(target), ({ doc }) =>
    store.atomically(async () => {
      const rescued = new RescuedWork(doc);
      await fill(rescued, target);
      for (const [key, value] of Object.entries(about))
        if (value !== undefined) rescued.about.set(key, value);
    }),
  );
  await store.flush();
}
