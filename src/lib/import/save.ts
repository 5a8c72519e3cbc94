import { withHandle } from '$lib/base/pool';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { filesAt } from '$lib/domain/conversation/folds';
import { Conversation } from '$lib/store/documents/conversation';
import { conversationDoc } from '$lib/store/documents/document-ids';
import type { Settings } from '$lib/store/documents/settings';
import type { BulkCommit } from '$lib/store/merge/bulk-commit';
import { jsonCopy } from '$lib/store/records/views';
import type { Store } from '$lib/store/store';
import type { Session, Sessions } from '$lib/workspace/session';
import { addFiles } from './add-files';
import type { ImportedConversation } from './convert';
import { firstUndeletedId } from './derived-id';
import type { ImportedFile } from './file-collector';
import type { TargetProject } from './project-import';

export interface Destination {
  store: Store;
  settings: Settings;
  sessions: Sessions;
}

type Outcome = 'added' | 'updated' | 'unchanged' | 'deleted';

/**
 * Adds to the commit what the store lacks of a conversation, and calls `onOutcome` once that is on disk. Changes
 * that the user made after an earlier import are kept.
 */
export async function save(
  { store, sessions }: Destination,
  commit: BulkCommit,
  imported: ImportedConversation,
  { bringBack, project }: { bringBack: boolean; project?: TargetProject },
  onOutcome: (outcome: Outcome) => void,
): Promise<void> {
  const { id, row } = await firstUndeletedId(store, imported.id, conversationDoc);
  if (id !== imported.id && !row && !bringBack) return onOutcome('deleted');
  const lacking = (conversation: Conversation): ConversationEvent[] =>
    imported.events.filter((event) => isMoreComplete(conversation.tree.get(event.id), event));
  // Only a project that this import creates takes in existing conversations, so one that the user moved out stays
  // out.
  const joins = ({ meta }: Conversation): boolean => !!project?.isNew && meta.value.project === undefined;

  const files = !row
    ? imported.files
    : await withHandle(sessions.open(id), async (session) => {
        if (lacking(session.conversation).length === 0) return joins(session.conversation) ? [] : undefined;
        for (const file of imported.files) await updateFile(session, file, imported);
        return imported.files.filter(({ record }) => !session.workspace.volume.table.records.get(record.id));
      });
  if (!files) return onOutcome('unchanged');

  await Promise.all(
    [...imported.blobs].map(([hash, blob]) => commit.addContent(conversationDoc(id), hash, blob)),
  );
  addFiles(commit, id, files);
  // The change below does not run if the conversation is deleted before the commit, which leaves this value.
  let outcome: Outcome = 'deleted';
  commit.change(conversationDoc(id), (doc) => {
    const conversation = Conversation.of(doc);
    const events = lacking(conversation);
    const isNew = conversation.meta.value.createdAt === undefined;
    if (isNew) outcome = 'added';
    else outcome = events.length > 0 || joins(conversation) ? 'updated' : 'unchanged';
    doc.transact(() => {
      if (isNew) conversation.meta.update({ ...imported.meta, project: project?.id });
      else if (events.length > 0) conversation.meta.update(updatedMeta(conversation, imported));
      if (joins(conversation)) conversation.meta.update({ project: project?.id });
      conversation.insert(jsonCopy(events));
    });
  });
  commit.afterWrite(() => onOutcome(outcome));
}

/** A later export can have the files that an earlier one lacked, or the rest of a reply that was still being written. */
function isMoreComplete(stored: ConversationEvent | undefined, event: ConversationEvent): boolean {
  return !stored || completeness(event) > completeness(stored);
}

function completeness(event: ConversationEvent): number {
  if (event.kind === 'assistant') return event.text.length + (event.toolCalls?.length ?? 0);
  if (event.kind === 'user') return event.attachments?.filter(({ file }) => file).length ?? 0;
  return filesAt([event]).size;
}

/**
 * The `meta` after a repeated import. It shows the export's selected branch, unless the user has continued in
 * Easel.
 */
function updatedMeta(
  conversation: Conversation,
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

/** Merges the export's version of a file into the one that an earlier import created. */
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
