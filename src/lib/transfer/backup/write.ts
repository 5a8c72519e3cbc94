import { Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core.js';
import * as Y from 'yjs';
import type { ConversationRow } from '$lib/domain/conversation';
import { encodeText } from '$lib/domain/text';
import { transcriptOf } from '$lib/domain/transcript';
import { Conversation } from '$lib/store/conversation';
import {
  canvasDoc,
  conversationDoc,
  conversationIdOf,
  isOfUnknownKind,
  SETTINGS_DOC,
  workspaceDoc,
} from '$lib/store/document-ids';
import { FileTable } from '$lib/store/file-table';
import type { Settings } from '$lib/store/settings';
import type { Store } from '$lib/store/store';
import { documentFrom, readDocument } from '$lib/store/whole-documents';
import { writeTranscript } from '../transcript/transcript';
import type { BackupKey } from './encryption';
import { BACKUP_FORMAT, checkSize, INDEX, MANIFEST, type Job } from './layout';
import type { Index } from './schema';
import { projectsIn, rowsIn, type Scope } from './scope';
import { settingsIn } from './settings';

export interface Data {
  store: Store;
  settings: Settings;
}

export interface BackupOptions extends Job {
  scope?: Scope;
  key?: BackupKey;
}

export interface BackupSummary {
  conversations: number;
  /** What was left out because it cannot be read on this device. */
  damaged: string[];
  /** The last commit that the backup is sure to hold. */
  seq: number;
}

const json = (value: unknown): Uint8Array => encodeText(JSON.stringify(value, null, 1));

class BackupWriter {
  readonly documents: Index['documents'] = [];
  readonly contents: Index['contents'] = {};
  readonly damaged = new Set<string>();
  readonly #workspaces = new Set<string>();
  readonly #zip: ZipWriter<unknown>;
  #entries = 0;
  #bytes = 0;

  constructor(
    private readonly store: Store,
    output: WritableStream,
    private readonly options: BackupOptions,
  ) {
    this.#zip = new ZipWriter(output, { useWebWorkers: false });
  }

  async add(name: string, bytes: Uint8Array, compress = true): Promise<string> {
    this.options.signal?.throwIfAborted();
    checkSize(bytes.length, (this.#bytes += bytes.length));
    const password = name === MANIFEST ? undefined : this.options.key?.password;
    await this.#zip.add(name, new Uint8ArrayReader(bytes), { password, ...(!compress && { level: 0 }) });
    return name;
  }

  async close(): Promise<void> {
    await this.#zip.close();
  }

  async addConversation({ id, title, workspace }: ConversationRow): Promise<void> {
    // The conversation is read first, so that the files that it speaks of are all in the backup.
    const doc = await this.#addDocument(conversationDoc(id), workspace, title);
    if (doc) await this.#addTranscript(id, Conversation.of(doc));
    await this.addWorkspace(workspace, title);
  }

  async addWorkspace(id: string, owner: string): Promise<void> {
    if (this.#workspaces.has(id)) return;
    this.#workspaces.add(id);
    const doc = await this.#addDocument(workspaceDoc(id), id, owner);
    if (!doc) return;
    const { canvases, revisions } = new FileTable(doc);
    if (revisions.value.some(({ hash, patch }) => !patch && !this.contents[hash]))
      this.damaged.add(`Some files of ${owner}`);
    for (const { revision } of canvases.value) await this.#addDocument(canvasDoc(id, revision), id, owner);
  }

  /** Documents of kinds that a later release has added. */
  async addUnknown(): Promise<void> {
    const ids = await this.store.db.docs.toCollection().primaryKeys();
    for (const id of ids.filter(isOfUnknownKind)) await this.#addDocument(id, '', 'a newer version of Easel');
  }

  /** Gives those that it could get. One that has yet to be synced cannot be had offline, which must not stop the rest. */
  async addContents(hashes: string[], owner: string): Promise<string[]> {
    for (const hash of hashes) {
      const row = this.contents[hash]
        ? undefined
        : await this.store.blobs.obtain(hash).catch(() => void this.damaged.add(`Some files of ${owner}`));
      if (!row) continue;
      const entry = await this.add(
        `contents/${++this.#entries}`,
        await this.store.blobs.get(hash),
        row.deflated,
      );
      this.contents[hash] = { entry, text: row.deflated };
    }
    return hashes.filter((hash) => this.contents[hash]);
  }

  async #addDocument(id: string, workspace: string, owner: string): Promise<Y.Doc | undefined> {
    const { updates, hashes } = await readDocument(this.store, id);
    if (updates.length === 0) return undefined;
    const doc = documentFrom(updates);
    if (!doc)
      return void this.damaged.add(conversationIdOf(id) === undefined ? `The files of ${owner}` : owner);
    const entry = await this.add(`documents/${++this.#entries}.yjs`, Y.encodeStateAsUpdate(doc));
    this.documents.push({ id, workspace, entry, contents: await this.addContents(hashes, owner) });
    return doc;
  }

  async #addTranscript(id: string, { title, path, tree }: Conversation): Promise<void> {
    const transcript = await writeTranscript(
      {
        id,
        title,
        items: transcriptOf(path.value, tree),
        secrets: [],
        readPicture: (picture) => {
          const content = typeof picture === 'string' ? undefined : this.contents[picture.hash];
          return Promise.resolve(content && `../${content.entry}`);
        },
      },
      { format: 'md', toolDetails: true, timestamps: true, signal: this.options.signal },
    );
    // A zip's names are never encrypted.
    const words = this.options.key ? [] : (title.slice(0, 60).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []);
    const name = [...words, ++this.#entries].join('-');
    await this.add(`conversations/${name}.md`, new Uint8Array(await transcript.arrayBuffer()));
  }
}

/** Streams a zip to `output` and closes it. Memory holds one document or file at a time. */
export async function writeBackup(
  { store, settings }: Data,
  output: WritableStream,
  options: BackupOptions = {},
): Promise<BackupSummary> {
  const { scope = 'all', key } = options;
  await store.flush();
  const seq = (await store.db.docs.orderBy('seq').last())?.seq ?? 0;
  await store.refresh();
  const rows = await rowsIn(store, scope);

  const writer = new BackupWriter(store, output, options);
  await writer.add(MANIFEST, json({ format: BACKUP_FORMAT, createdAt: new Date(), salt: key?.salt }));
  for (const [done, row] of rows.entries()) {
    options.onProgress?.(done, rows.length);
    await writer.addConversation(row);
  }
  for (const id of projectsIn(settings, scope))
    await writer.addWorkspace(id, settings.projects.get(id)?.name ?? id);
  const kept = settingsIn(settings, scope);
  const hashes = scope === 'all' ? (await readDocument(store, SETTINGS_DOC)).hashes : [];
  const shared = await writer.addContents(hashes, 'your skills');
  if (scope === 'all') await writer.addUnknown();
  const { documents, contents, damaged } = writer;
  await writer.add(INDEX, json({ settings: { ...kept, contents: shared }, documents, contents }));
  await writer.close();
  return { conversations: rows.length, damaged: [...damaged], seq };
}

/** The browser keeps a large blob on disk, so this streams too. */
export async function backupBlob(
  data: Data,
  options?: BackupOptions,
): Promise<BackupSummary & { blob: Blob }> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const [summary, blob] = await Promise.all([
    writeBackup(data, writable, options),
    new Response(readable).blob(),
  ]);
  return { ...summary, blob };
}
