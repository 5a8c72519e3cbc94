import * as Y from 'yjs';
import { toBase64 } from '$lib/base/bytes';
import { applyPatches } from '$lib/domain/patch';
import { mapStrings, Redactor } from '$lib/domain/secrets/redaction';
import { readRedactor } from '$lib/store/device/secrets';
import { canvasDoc, workspaceDoc, workspaceIdOf } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import type { Store } from '$lib/store/store';
import { Canvas } from '$lib/workspace/revisions/canvas';
import { copyOf, documentOf, hashesIn, mapsOf, type CopyOrigin } from '../redaction/document-copy';
import { redactWorkspace } from '../redaction/redact-workspace';
import { RedactedBlobs } from '../redaction/redacted-blobs';

export const UNSAVED_WORK_FORMAT = 2;

type Content = { hash: string } & ({ text: string } | { base64: string });

/** Turns unsaved documents into the entries of the file, without secrets. */
class UnsavedWriter {
  readonly contents = new Map<string, Content>();
  /** The new id of each file that had a secret blanked out. */
  readonly #ids = new Map<string, string>();
  readonly #blobs: RedactedBlobs;

  constructor(
    store: Store,
    redactor: Redactor,
    private readonly unsavedBlobs: Store['blobs']['unsaved'],
  ) {
    this.#blobs = new RedactedBlobs(redactor, {
      read: (hash) => store.blobs.row(hash).catch(() => undefined),
      write: (hash, bytes, isText) => {
        const text = isText ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes) : undefined;
        this.contents.set(hash, text === undefined ? { hash, base64: toBase64(bytes) } : { hash, text });
      },
    });
  }

  /** Pass workspaces first, because other documents refer to the files that redaction renames. */
  async entryOf(id: string, doc: Y.Doc): Promise<object> {
    const own = await this.addAll(this.unsavedBlobs.flatMap((blob) => (blob.doc === id ? blob.hash : [])));
    if (id.startsWith(workspaceDoc(''))) return this.#workspace(id, doc, own);
    const workspace = workspaceIdOf(id);
    if (workspace !== undefined) return this.#canvas(id, workspace, doc);
    const { redactor, hashes } = this.#blobs;
    const maps = mapsOf(doc);
    const redacted = mapStrings(
      maps,
      (text) => this.#ids.get(text) ?? hashes.get(text) ?? redactor.text(text),
    );
    return entry(id, redacted === maps ? { doc } : copyOf(doc, redacted), own);
  }

  async addAll(hashes: string[]): Promise<string[]> {
    const added: string[] = [];
    for (const hash of hashes) added.push((await this.#blobs.add(hash)) ?? hash);
    return added;
  }

  /** Redacted text must not be merged into the real file, so it is written as a canvas that belongs to no file. */
  #canvas(id: string, workspace: string, doc: Y.Doc): object {
    const { content } = new Canvas(id, doc);
    const text = this.#blobs.redactor.fileText(content);
    if (text === content) return entry(id, { doc }, []);
    return { id: canvasDoc(workspace, `redacted-${id.split('/').at(-1)}`), text, contents: [] };
  }

  async #workspace(id: string, original: Y.Doc, own: string[]): Promise<object> {
    const { copy, ids } = await redactWorkspace(original, this.#blobs, {
      leftOut: new Set(),
      canvasText: () => Promise.resolve(undefined),
    });
    for (const [from, to] of ids) this.#ids.set(from, to);
    const { doc } = copy ?? { doc: original };
    const table = new FileTable(doc);
    const texts: Record<string, string> = {};
    // If a file's last revision is a patch, the blob that its patches start from is included, and so is its
    // readable text.
    for (const { path, revision } of table.index.value.byPath.values()) {
      const [root, ...patched] = revision.patch ? table.revisions.chain(revision) : [];
      const content = root && this.contents.get((await this.#blobs.add(root.hash)) ?? '');
      if (content && 'text' in content)
        texts[path] = applyPatches(
          content.text,
          patched.map(({ patch = [] }) => patch),
        );
    }
    const named = [...hashesIn(mapsOf(doc))].filter((hash) => this.contents.has(hash));
    return entry(id, copy ?? { doc }, [...own, ...named], Object.keys(texts).length > 0 ? texts : undefined);
  }
}

function entry(
  id: string,
  { doc, source }: { doc: Y.Doc; source?: CopyOrigin },
  contents: string[],
  texts?: object,
): object {
  const text = doc.share.has('text') ? { text: doc.getText('text').toJSON() } : {};
  const update = toBase64(Y.encodeStateAsUpdate(doc));
  return { id, ...mapsOf(doc), ...text, texts, contents: [...new Set(contents)], update, source };
}

/**
 * Writes everything that could not be saved as one JSON file. Each document appears twice: in readable form, and
 * as the Yjs `update` that restoring merges. The file is made from memory, so it works when the database does not.
 * If the stored keys cannot be read, nothing is redacted, and `onUnchecked` is called.
 */
export async function writeUnsavedWork(store: Store, onUnchecked?: () => void): Promise<Blob> {
  const unsavedBlobs = [...store.blobs.unsaved];
  const unsaved = store
    .unsaved()
    .map(({ id, doc }) => ({ id, doc: documentOf({}), update: Y.encodeStateAsUpdate(doc) }));
  const redactor = await readRedactor(store).catch(() => {
    onUnchecked?.();
    return new Redactor([]);
  });
  const writer = new UnsavedWriter(store, redactor, unsavedBlobs);
  const isWorkspace = ({ id }: { id: string }): number => Number(id.startsWith(workspaceDoc('')));
  const documents: object[] = [];
  for (const { id, doc, update } of unsaved.sort((a, b) => isWorkspace(b) - isWorkspace(a))) {
    Y.applyUpdate(doc, update);
    documents.push(await writer.entryOf(id, doc));
  }
  await writer.addAll(unsavedBlobs.map(({ hash }) => hash));
  const contents = [...writer.contents.values()];
  const file = { documents, contents, format: UNSAVED_WORK_FORMAT, device: store.deviceId };
  return new Blob([JSON.stringify(file, null, 2)], { type: 'application/json' });
}
