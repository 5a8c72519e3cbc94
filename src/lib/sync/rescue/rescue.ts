/** Sets aside what a person wrote here, before a deletion from another device takes its conversation. */
import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { DRAFTS_DOC, draftTexts } from '$lib/store/conversations/drafts';
import type { Seen } from '$lib/store/database';
import { Conversation } from '$lib/store/documents/conversation';
import {
  conversationDoc,
  conversationIdOf,
  RESCUED_PREFIX,
  workspaceIdOf,
} from '$lib/store/documents/document-ids';
import { documentFrom, readDocument } from '$lib/store/read-document';
import type { Store } from '$lib/store/store';
import { picturesOf, Rescued } from './rescued-work';
import { newFiles, newMessages } from './unseen-work';

/** By owner, each with what the deleting device had seen. */
export async function rescue(store: Store, deletions: ReadonlyMap<string, { seen?: Seen }>): Promise<void> {
  if (deletions.size === 0) return;
  await store.refresh([DRAFTS_DOC]);
  const writtenIn = new Set<string>();
  for (const [owner, { seen }] of deletions) {
    const id = conversationIdOf(owner);
    const messages = id === undefined ? [] : await newMessages(store, id, seen);
    const unsent = id === undefined ? '' : await unsentIn(store, id);
    if (id === undefined || (messages.length === 0 && !unsent)) continue;
    writtenIn.add((await store.db.list.get(id))?.workspace ?? id);
    await setAside(store, id, (rescued, doc) => {
      for (const hash of messages.flatMap(picturesOf)) store.blobs.share(doc, hash);
      for (const message of messages) rescued.messages.put(message);
      if (unsent) rescued.about.set('unsent', unsent);
    });
  }
  for (const [owner, { seen }] of deletions) {
    const id = workspaceIdOf(owner);
    const files = id === undefined ? [] : await newFiles(store, id, seen);
    if (id === undefined || files.length === 0) continue;
    if (!files.some(({ byUser }) => byUser) && !writtenIn.has(id) && !(await waitingFor(store, id))) continue;
    const read = await Promise.all(files.map(async (file) => ({ ...file, content: await file.read() })));
    await setAside(store, id, async (rescued, doc) => {
      for (const { record, content } of read)
        rescued.files.put({ ...record, hash: await store.blobs.put(doc, content) });
    });
  }
}

async function unsentIn(store: Store, id: string): Promise<string> {
  return withHandle(store.open(DRAFTS_DOC), ({ doc }) => draftTexts(doc, id).join('\n\n'));
}

async function waitingFor({ db }: Store, id: string): Promise<string | undefined> {
  const row = await db.docs
    .where('id')
    .startsWith(`${RESCUED_PREFIX}${id}/`)
    .and(({ deleted }) => !deleted)
    .first();
  return row?.id;
}

async function setAside(
  store: Store,
  id: string,
  fill: (rescued: Rescued, doc: string) => unknown,
): Promise<void> {
  const source = documentFrom((await readDocument(store, conversationDoc(id))).updates);
  const conversation = source && Conversation.of(source);
  const { project, canvas, createdAt } = conversation?.meta.value ?? {};
  const about = { title: createdAt === undefined ? undefined : conversation?.title, project, canvas };
  const target = (await waitingFor(store, id)) ?? `${RESCUED_PREFIX}${id}/${newId()}`;
  await withHandle(store.open(target), ({ doc }) =>
    store.atomically(async () => {
      const rescued = new Rescued(doc);
      await fill(rescued, target);
      for (const [key, value] of Object.entries(about))
        if (value !== undefined) rescued.about.set(key, value);
    }),
  );
  await store.flush();
}
