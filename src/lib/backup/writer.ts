import { Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core.js';
import * as Y from 'yjs';
import { encodeText } from '$lib/base/text';
import type { ConversationRow } from '$lib/domain/conversation/conversation';
import { transcriptOf } from '$lib/domain/conversation/transcript';
import { mapStrings, Redactor } from '$lib/domain/secrets/redaction';
import type { ExportFormat } from '$lib/export/exporters';
import type { EventRows } from '$lib/export/rows';
import { writeTranscript } from '$lib/export/write-transcript';
import { allDocumentIds } from '$lib/store/catalog';
import { Conversation } from '$lib/store/documents/conversation';
import {
  canvasDoc,
  conversationDoc,
  conversationIdOf,
  isOfUnknownKind,
  workspaceDoc,
} from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { documentFrom, readDocument } from '$lib/store/read-document';
import type { Store } from '$lib/store/store';
import { Canvas } from '$lib/workspace/revisions/canvas';
import type { BackupKey } from './encryption';
import { checkSize, MANIFEST, type JobControls } from './layout';
import { contentsOfPresentFiles } from './redaction/checkout-contents';
import { DeletedFiles, filePathsIn, type FilePaths } from './redaction/deleted-files';
import { copyOf, hashesIn, mapsOf, sequencesOf, type DocumentCopy } from './redaction/document-copy';
import { fileListHashes, type ListedFile } from './redaction/feature-fields';
import { redactWorkspace } from './redaction/redact-workspace';
import { RedactedBlobs } from './redaction/redacted-blobs';
import type { Index } from './schema';
import type { BackupScope } from './scope';

/** The format of the transcripts that a backup includes for people to read. */
const TRANSCRIPT_FORMAT: ExportFormat = 'md';

interface StoredDocument {
  doc: Y.Doc;
  hashes: string[];
}

/** How a workspace was changed for the backup. Its conversations are rewritten to match. */
interface WorkspaceSummary {
  /** The new id of each file that had a secret blanked out. */
  ids: Map<string, string>;
  /** Which files exist and which are deleted. It is set only for a partial backup, which leaves out deleted files. */
  filePaths?: FilePaths;
  /** The blobs that were left out because only deleted files use them. */
  unusedBlobs: string[];
}

/** Writes documents and blobs to a zip, without secrets. A partial backup also leaves out deleted files. */
export class BackupWriter {
  readonly documents: Index['documents'] = [];
  readonly contents: Index['contents'] = {};
  readonly damaged = new Set<string>();
  readonly #workspaces = new Map<string, WorkspaceSummary>();
  readonly #projects = new Map<string, WorkspaceSummary>();
  readonly #unreachable = new Set<string>();
  readonly #zip: ZipWriter<unknown>;
  readonly #blobs: RedactedBlobs;
  readonly #isPartial: boolean;
  #entries = 0;
  #bytes = 0;

  constructor(
    private readonly store: Store,
    private readonly redactor: Redactor,
    private readonly eventRows: EventRows,
    output: WritableStream,
    private readonly options: JobControls & { scope?: BackupScope; key?: BackupKey },
  ) {
    this.#zip = new ZipWriter(output, { useWebWorkers: false });
    this.#isPartial = (options.scope ?? 'all') !== 'all';
    this.#blobs = new RedactedBlobs(redactor, {
      // A blob that has not synced yet cannot be fetched offline. It is reported, and the backup goes on.
      read: (hash) => store.blobs.obtain(hash).catch(() => void this.#unreachable.add(hash)),
      write: async (hash, bytes, text) => {
        this.contents[hash] = { entry: await this.#add(`contents/${++this.#entries}`, bytes, text), text };
      },
    });
  }

  async addJson(name: string, value: unknown): Promise<void> {
    await this.#add(name, encodeText(JSON.stringify(value, null, 1)));
  }

  async close(): Promise<void> {
    await this.#zip.close();
  }

  /**
   * Blanks out secrets in a value, and replaces the ids and hashes that redaction changed. Add the files and blobs
   * that it refers to first.
   */
  redact<T>(value: T, ids = new Map<string, string>()): T {
    if (this.redactor.isEmpty && ids.size === 0) return value;
    return mapStrings(
      value,
      (text) => ids.get(text) ?? this.#blobs.hashes.get(text) ?? this.redactor.text(text),
    );
  }

  async addConversation({ id, title, workspace, project }: ConversationRow): Promise<void> {
    // The conversation is read before its workspace, so that every file that it refers to is in the backup.
    const stored = await this.#read(conversationDoc(id), title);
    const workspaces = [await this.addWorkspace(workspace, title)];
    if (!stored) return;
    if (project !== undefined) workspaces.push(await this.#summariseProject(project));
    const { doc, source, contents } = await this.#redactConversation(stored, workspaces, title);
    await this.#addDocument(conversationDoc(id), workspace, { doc, source }, contents);
    await this.#addTranscript(id, Conversation.of(doc));
  }

  async addWorkspace(id: string, owner: string): Promise<WorkspaceSummary> {
    const files = this.#workspaces.get(id) ?? (await this.#writeWorkspace(id, owner));
    this.#workspaces.set(id, files);
    return files;
  }

  /** Adds the documents whose kind only a later release knows. */
  async addUnknown(): Promise<void> {
    const owner = 'a newer version of Easel';
    const ids = await allDocumentIds(this.store);
    for (const id of ids.filter(isOfUnknownKind)) {
      const stored = await this.#read(id, owner);
      if (!stored) continue;
      const contents = await this.addContents(stored.hashes, owner);
      const [maps, sequences] = [mapsOf(stored.doc), sequencesOf(stored.doc)];
      const redacted = this.redact(maps);
      if (redacted === maps && this.redact(sequences) === sequences)
        await this.#addDocument(id, '', stored, contents);
      else if (sequences.length === 0)
        await this.#addDocument(id, '', copyOf(stored.doc, redacted), contents);
      else this.damaged.add(`Something of ${owner} that quotes a key`);
    }
  }

  /** Adds blobs, and returns their hashes after redaction. A blob that cannot be read is left out. */
  async addContents(hashes: string[], owner: string): Promise<string[]> {
    const added = new Set<string>();
    for (const hash of hashes) {
      const written = await this.#blobs.add(hash);
      if (written) added.add(written);
      else if (this.#unreachable.has(hash)) this.damaged.add(`Some files of ${owner}`);
    }
    return [...added];
  }

  async #add(name: string, bytes: Uint8Array, compress = true): Promise<string> {
    this.options.signal?.throwIfAborted();
    checkSize(bytes.length, (this.#bytes += bytes.length));
    const password = name === MANIFEST ? undefined : this.options.key?.password;
    await this.#zip.add(name, new Uint8ArrayReader(bytes), { password, ...(!compress && { level: 0 }) });
    return name;
  }

  /** `owner` is the name to report if the document is damaged. Without it, damage is not reported. */
  async #read(id: string, owner?: string): Promise<StoredDocument | undefined> {
    const { updates, hashes } = await readDocument(this.store, id);
    if (updates.length === 0) return undefined;
    const doc = documentFrom(updates);
    if (!doc && owner !== undefined)
      this.damaged.add(conversationIdOf(id) === undefined ? `The files of ${owner}` : owner);
    return doc && { doc, hashes };
  }

  async #addDocument(
    id: string,
    workspace: string,
    { doc, source }: Pick<DocumentCopy, 'doc'> & Partial<DocumentCopy>,
    contents: string[],
  ): Promise<void> {
    const entry = await this.#add(`documents/${++this.#entries}.yjs`, Y.encodeStateAsUpdate(doc));
    this.documents.push({ id, workspace, entry, contents, source });
  }

  #redactWorkspace(id: string, doc: Y.Doc, filePaths?: FilePaths): ReturnType<typeof redactWorkspace> {
    return redactWorkspace(doc, this.#blobs, {
      leftOut: new Set(
        [...(filePaths?.deleted ?? [])].flatMap(([file, path]) => (path === undefined ? [] : file)),
      ),
      canvasText: async (revision) => {
        const canvas = await this.#read(canvasDoc(id, revision));
        return canvas && new Canvas(revision, canvas.doc).content;
      },
    });
  }

  async #writeWorkspace(id: string, owner: string): Promise<WorkspaceSummary> {
    const stored = await this.#read(workspaceDoc(id), owner);
    const filePaths = this.#isPartial ? filePathsIn(stored?.doc) : undefined;
    if (!stored) return { ids: new Map(), filePaths, unusedBlobs: [] };
    const leavesOut = filePaths !== undefined && filePaths.deleted.size > 0;
    // Writing a blob also searches it for secrets, so writing them first saves reading each one twice.
    if (!leavesOut) await this.addContents(stored.hashes, owner);
    const { copy, ids } = await this.#redactWorkspace(id, stored.doc, filePaths);

    const { doc } = copy ?? stored;
    const named = copy || leavesOut ? contentsOfPresentFiles(doc) : new Set<string>();
    const isUnused = (hash: string): boolean => leavesOut && !named.has(this.#blobs.hashOf(hash));
    const added = await this.addContents(
      stored.hashes.filter((hash) => !isUnused(hash)),
      owner,
    );
    const contents = new Set([...added, ...[...named].filter((hash) => this.contents[hash])]);
    await this.#addDocument(workspaceDoc(id), id, copy ?? stored, [...contents]);

    const { canvases, revisions } = new FileTable(doc);
    if (revisions.value.some(({ hash, patch }) => !patch && !this.contents[hash]))
      this.damaged.add(`Some files of ${owner}`);
    for (const { revision } of canvases.value) {
      const canvas = await this.#read(canvasDoc(id, revision), owner);
      const text = canvas && new Canvas(revision, canvas.doc).content;
      // A key may have been typed since the workspace was searched.
      if (canvas && this.redactor.json(text) === text)
        await this.#addDocument(
          canvasDoc(id, revision),
          id,
          canvas,
          await this.addContents(canvas.hashes, owner),
        );
    }
    return { ids, filePaths, unusedBlobs: stored.hashes.filter(isUnused) };
  }

  /**
   * Summarises a project's workspace without writing it. Its conversations refer to its files, but are written
   * before it, or without it.
   */
  async #summariseProject(id: string): Promise<WorkspaceSummary> {
    const known = this.#projects.get(id);
    if (known) return known;
    const { scope = 'all' } = this.options;
    const doc = (await this.#read(workspaceDoc(id)))?.doc;
    const filePaths = this.#isPartial ? filePathsIn(doc) : undefined;
    const isIncluded = scope === 'all' || ('project' in scope && scope.project === id);
    const redacted = doc && isIncluded ? await this.#redactWorkspace(id, doc, filePaths) : undefined;
    const files = { ids: redacted?.ids ?? new Map<string, string>(), filePaths, unusedBlobs: [] };
    this.#projects.set(id, files);
    return files;
  }

  async #redactConversation(
    { doc, hashes }: StoredDocument,
    workspaces: WorkspaceSummary[],
    owner: string,
  ): Promise<Pick<DocumentCopy, 'doc'> & Partial<DocumentCopy> & { contents: string[] }> {
    if (this.redactor.isEmpty && !this.#isPartial)
      return { doc, contents: await this.addContents(hashes, owner) };
    const { tree, meta } = Conversation.of(doc);
    const filePaths = workspaces.flatMap((workspace) => workspace.filePaths ?? []);
    const deleted = new DeletedFiles(this.#isPartial ? tree.all() : [], filePaths);
    const maps = mapsOf(doc);
    const kept = deleted.removeFrom(maps);

    // A child conversation stores lists of its files as blobs. They hold ids and hashes, so they are rewritten
    // too.
    const bases = fileListHashes(meta.value);
    const lists = await Promise.all(
      bases.map(async (base) => {
        const listed = JSON.parse((await this.#blobs.text(base)) ?? '[]') as ListedFile[];
        return { base, listed, list: listed.filter(({ id }) => !deleted.has(id)) };
      }),
    );
    const named = deleted.isEmpty ? undefined : hashesIn([kept, lists.map(({ list }) => list)]);
    const candidates = [...hashes, ...workspaces.flatMap(({ unusedBlobs }) => unusedBlobs)];
    const wanted = candidates.filter((hash) => !bases.includes(hash) && (!named || named.has(hash)));
    const contents = await this.addContents(wanted, owner);

    const ids = new Map(workspaces.flatMap((workspace) => [...workspace.ids]));
    for (const { base, listed, list } of lists) {
      const newList = this.redact(list, ids);
      if (newList !== list || list.length < listed.length) {
        ids.set(base, await this.#blobs.addNew(encodeText(JSON.stringify(newList))));
        contents.push(ids.get(base) ?? base);
      } else contents.push(...(await this.addContents([base], owner)));
    }
    const redacted = this.redact(kept, ids);
    return { ...(redacted === maps ? { doc } : copyOf(doc, redacted)), contents };
  }

  async #addTranscript(id: string, { title, path, tree }: Conversation): Promise<void> {
    const transcript = await writeTranscript(
      {
        id,
        title,
        items: transcriptOf(path.value, tree),
        rows: this.eventRows,
        redactor: new Redactor([]),
        readPicture: (picture) => {
          const content = typeof picture === 'string' ? undefined : this.contents[picture.hash];
          return Promise.resolve(content && `../${content.entry}`);
        },
      },
      { format: TRANSCRIPT_FORMAT, toolDetails: true, timestamps: true, signal: this.options.signal },
    );
    // A zip does not encrypt the names of its entries, so an encrypted backup keeps titles out of them.
    const words = this.options.key ? [] : (title.slice(0, 60).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []);
    const name = [...words, ++this.#entries].join('-');
    await this.#add(
      `conversations/${name}.${TRANSCRIPT_FORMAT}`,
      new Uint8Array(await transcript.arrayBuffer()),
    );
  }
}
