import type { ConversationEvent } from '$lib/domain/events';
import { filesAt } from '$lib/domain/folds';
import { withHandle } from '$lib/domain/pool';
import { conversationDoc, workspaceDoc } from '$lib/store/document-ids';
import type { Store } from '$lib/store/store';
import { plain } from '$lib/store/views';
import type { Session, Sessions } from '$lib/workspace/session';
import type { ImportedConversation } from './convert';
import type { ImportedFile } from './files';
import { derivedId } from './names';

export interface Destination {
  store: Store;
  sessions: Sessions;
}

export type Outcome = 'added' | 'updated' | 'unchanged' | 'deleted';

/** Adds what the store lacks of a conversation. What the user has done to it since an earlier import stays. */
export async function save(
  { store, sessions }: Destination,
  imported: ImportedConversation,
  bringBack: boolean,
): Promise<Outcome> {
  // A deleted id stays deleted, so one that is brought back takes the next id in its line.
  let { id } = imported;
  let row = await store.db.docs.get(conversationDoc(id));
  while (row?.deleted) row = await store.db.docs.get(conversationDoc((id = derivedId(id))));
  if (id !== imported.id && !row && !bringBack) return 'deleted';

  return withHandle(sessions.open(id), async (session) => {
    const { conversation } = session;
    const events = imported.events.filter((event) => addsTo(conversation.tree.get(event.id), event));
    if (events.length === 0) return 'unchanged';
    await Promise.all([...imported.blobs.values()].map((blob) => store.blobs.put(conversationDoc(id), blob)));
    for (const file of imported.files) await updateFile(session, file, imported);

    // Nothing is awaited from here on, so the files and the messages commit together.
    const isNew = conversation.meta.value.createdAt === undefined;
    addFiles(session, imported.files);
    conversation.doc.transact(() => {
      conversation.meta.update(isNew ? imported.meta : laterMeta(session, imported));
      conversation.insert(plain(events));
    });
    return isNew ? 'added' : 'updated';
  });
}

/** A later export can have the files that an earlier one lacked, or the rest of a reply that was still being written. */
function addsTo(stored: ConversationEvent | undefined, event: ConversationEvent): boolean {
  return !stored || fullness(event) > fullness(stored);
}

function fullness(event: ConversationEvent): number {
  if (event.kind === 'assistant') return event.text.length + (event.toolCalls?.length ?? 0);
  if (event.kind === 'user') return event.attachments?.filter(({ file }) => file).length ?? 0;
  return filesAt([event]).size;
}

/** The view follows the export's chosen branch, unless the user has gone on in Easel. */
function laterMeta(
  { conversation }: Session,
  { meta, events }: ImportedConversation,
): ImportedConversation['meta'] {
  const stored = conversation.meta.value;
  const tip = conversation.path.value.at(-1)?.id;
  return {
    readAt: Math.max(stored.readAt ?? 0, meta.readAt ?? 0),
    canvases: meta.canvases ? [...new Set([...(stored.canvases ?? []), ...meta.canvases])] : stored.canvases,
    ...(events.some(({ id }) => id === tip)
      ? { head: meta.head, canvas: meta.canvas ?? stored.canvas }
      : { head: tip }),
  };
}

function addFiles({ workspace: { volume } }: Session, files: ImportedFile[]): void {
  const { table, store } = volume;
  table.doc.transact(() => {
    for (const { record, revisions } of files.filter(({ record }) => !table.records.get(record.id))) {
      table.records.put(record);
      for (const revision of revisions) {
        table.revisions.put(revision);
        store.blobs.share(workspaceDoc(volume.id), revision.hash);
      }
    }
  });
}

/** Merges the export's version of a file that an earlier import brought, as any other writer's would be. */
async function updateFile(
  { workspace, conversation }: Session,
  { record, revisions }: ImportedFile,
  { blobs, events }: ImportedConversation,
): Promise<void> {
  const file = workspace.get(record.id);
  if (!file || file.deleted) return;
  const known = new Set(events.map(({ id }) => id));
  const base =
    filesAt(conversation.path.value.filter(({ id }) => known.has(id))).get(file.id)?.hash ?? undefined;
  const hash = revisions.at(-1)?.hash ?? '';
  const content = blobs.get(hash);
  if (content !== undefined && hash !== base)
    await workspace.write(file.path, content, { author: 'import', base });
}
