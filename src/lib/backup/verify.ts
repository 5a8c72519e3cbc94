import type * as Y from 'yjs';
import type * as z from 'zod';
import { sha256 } from '$lib/base/ids';
import { MAX_FILE_BYTES } from '$lib/domain/files';
import { patchedLength } from '$lib/domain/patch';
import { Conversation } from '$lib/store/documents/conversation';
import { conversationIdOf, workspaceDoc } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { checkoutIn } from '$lib/store/documents/stored-checkout';
import { documentFrom } from '$lib/store/read-document';
import { Fields } from '$lib/store/records/views';
import { damagedError, parse, type BackupArchive } from './backup-archive';
import type { JobControls } from './layout';
import { snapshotOf, type CopyOrigin } from './redaction/document-copy';
import { ConversationParts, WorkspaceParts, type Index } from './schema';

/** Checks a document's parts against a schema. Reading them can itself throw if a value has the wrong type. */
function parseParts(schema: z.ZodType, read: () => object, entry: string): void {
  let parts: object;
  try {
    parts = read();
  } catch {
    throw damagedError(`${entry} has a wrong value`);
  }
  parse(schema, parts, entry);
}

function verifyWorkspace(doc: Y.Doc, entry: string): void {
  const table = new FileTable(doc);
  parseParts(
    WorkspaceParts,
    () => ({ files: table.records.value, revisions: table.revisions.value, checkout: checkoutIn(table) }),
    entry,
  );
  // A patch can copy its parent's text many times over, so a small backup could otherwise exhaust memory.
  if (table.revisions.value.some(({ patch }) => patch && patchedLength(patch) > MAX_FILE_BYTES))
    throw damagedError(`a revision in ${entry} is too large`);
}

function verifySource(source: CopyOrigin, entry: string): void {
  try {
    snapshotOf(source);
  } catch {
    throw damagedError(`the source of ${entry} cannot be read`);
  }
}

/**
 * Reads everything that a restore would write, and throws at any damage. Returns conversations' titles by document
 * id.
 */
export async function verify(
  archive: BackupArchive,
  index: Index,
  job: JobControls,
): Promise<Map<string, string>> {
  const contents = Object.entries(index.contents);
  let done = 0;
  const step = (): void => {
    job.signal?.throwIfAborted();
    job.onProgress?.(++done, index.documents.length + contents.length);
  };

  const titles = new Map<string, string>();
  for (const { id, workspace, entry, contents: hashes, source } of index.documents) {
    const doc = documentFrom([await archive.read(entry)]);
    if (!doc) throw damagedError(`${entry} cannot be read`);
    if (hashes.some((hash) => !Object.hasOwn(index.contents, hash)))
      throw damagedError(`a file of ${entry} is missing`);
    if (source) verifySource(source, entry);
    if (id === workspaceDoc(workspace)) verifyWorkspace(doc, entry);
    if (conversationIdOf(id) !== undefined) {
      const events = doc.getMap('events').toJSON();
      parseParts(ConversationParts, () => ({ meta: new Fields(doc, 'meta', {}).value, events }), entry);
      titles.set(id, Conversation.of(doc).title);
    }
    step();
  }
  for (const [hash, { entry }] of contents) {
    if ((await sha256(await archive.read(entry))) !== hash) throw damagedError(`${entry} has been changed`);
    step();
  }
  return titles;
}
