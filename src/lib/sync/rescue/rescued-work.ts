/** Rescued work waits in a local document until the user keeps or discards it. */
import type * as Y from 'yjs';
import { withHandle } from '$lib/base/pool';
import type { AssistantEvent, UserEvent } from '$lib/domain/conversation/events';
import type { FileRecord, RevisionAuthor } from '$lib/domain/files';
import { commentMap, copyComments, type CommentEntry } from '$lib/store/documents/comments';
import { conversationDoc, SETTINGS_DOC } from '$lib/store/documents/document-ids';
import { copyPageData } from '$lib/store/documents/page-data';
import { Settings } from '$lib/store/documents/settings';
import { Records } from '$lib/store/records/views';
import type { SyncHost } from '../live/host';

export type RescuedMessage = UserEvent | AssistantEvent;

export interface RescuedFile extends FileRecord {
  hash: string;
  binary?: boolean;
  author: RevisionAuthor;
}

/** A view of a document of rescued work. Its id ends with the id that the conversation gets if the work is kept. */
export class RescuedWork {
  readonly about: Y.Map<string>;
  readonly messages: Records<RescuedMessage>;
  readonly files: Records<RescuedFile>;
  readonly comments: Y.Map<CommentEntry>;

  constructor(readonly doc: Y.Doc) {
    this.about = doc.getMap('about');
    this.messages = new Records(doc.getMap<RescuedMessage>('messages'), (a, b) => a.time - b.time);
    this.files = new Records(doc.getMap<RescuedFile>('files'), (a, b) => a.path.localeCompare(b.path));
    this.comments = commentMap(doc);
  }

  get title(): string | undefined {
    return this.about.get('title');
  }

  /** The draft that was in the composer. */
  get unsent(): string | undefined {
    return this.about.get('unsent');
  }
}

export interface RescuedSummary {
  title?: string;
  /** What the user wrote, sent or not. */
  texts: string[];
  paths: string[];
}

export function describeRescued({ store }: SyncHost, id: string): Promise<RescuedSummary> {
  return withHandle(store.open(id), ({ doc }) => {
    const { title, unsent, messages, files } = new RescuedWork(doc);
    const sent = messages.value.flatMap(({ kind, text }) => (kind === 'user' ? text : []));
    return {
      title,
      texts: unsent ? [...sent, unsent] : sent,
      paths: files.value.map(({ path }) => path),
    };
  });
}

/** Turns rescued work into an ordinary conversation, and returns its id. A second call yields the same conversation. */
export async function keepRescued({ store, sessions, drafts }: SyncHost, id: string): Promise<string> {
  const into = id.slice(id.lastIndexOf('/') + 1);
  const projects = await withHandle(store.open(SETTINGS_DOC), ({ doc }) => new Settings(doc).projects.value);
  await withHandle(store.open(id), ({ doc, deleted }) =>
    withHandle(sessions.open(into), async (session) => {
      const { title, unsent, about, messages, files } = new RescuedWork(doc);
      const { conversation, workspace } = session;
      if (deleted.value) return;
      await store.atomically(async () => {
        for (const { hash, binary, author, ...record } of files.value) {
          const content = await (binary ? store.blobs.get(hash) : store.blobs.text(hash));
          await workspace.volume.snapshot(record.id, content, author, { record });
          copyComments(doc, workspace.volume.table.doc, record.id, record.id);
          copyPageData(doc, workspace.volume.table.doc, record.id, record.id);
        }
        for (const hash of messages.value.flatMap(picturesOf)) store.blobs.share(conversationDoc(into), hash);
        conversation.insert(messages.value);
        conversation.meta.update({
          title,
          project: projects.find((each) => each.id === about.get('project'))?.id,
        });
        conversation.begin();
        if (unsent) drafts.set(into, { text: unsent, files: [] });
        const canvas = files.get(about.get('canvas') ?? '');
        if (canvas) session.activate(canvas.id);
      });
    }),
  );
  await store.saved();
  await store.delete([id]);
  return into;
}

export function picturesOf(message: RescuedMessage): string[] {
  return message.kind === 'user' ? (message.attachments ?? []).flatMap(({ image }) => image?.hash ?? []) : [];
}
