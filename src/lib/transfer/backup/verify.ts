import type * as Y from 'yjs';
import { sha256 } from '$lib/domain/ids';
import { Conversation } from '$lib/store/conversation';
import { conversationIdOf, workspaceDoc } from '$lib/store/document-ids';
import { documentFrom } from '$lib/store/whole-documents';
import { damage, parse, type Archive } from './archive';
import type { Job } from './layout';
import { ConversationParts, WorkspaceParts, type Index } from './schema';

function partsOf(doc: Y.Doc, ...names: string[]): object {
  return Object.fromEntries(names.map((name) => [name, doc.getMap(name).toJSON()]));
}

/** Reads everything that a restore would write, and throws at any damage. Gives each conversation's title by document. */
export async function verify(archive: Archive, index: Index, job: Job): Promise<Map<string, string>> {
  const contents = Object.entries(index.contents);
  let done = 0;
  const step = (): void => {
    job.signal?.throwIfAborted();
    job.onProgress?.(++done, index.documents.length + contents.length);
  };

  const titles = new Map<string, string>();
  for (const { id, workspace, entry, contents: hashes } of index.documents) {
    const doc = documentFrom([await archive.read(entry)]);
    if (!doc) throw damage(`${entry} cannot be read`);
    if (hashes.some((hash) => !Object.hasOwn(index.contents, hash)))
      throw damage(`a file of ${entry} is missing`);
    if (id === workspaceDoc(workspace)) parse(WorkspaceParts, partsOf(doc, 'files', 'revisions'), entry);
    if (conversationIdOf(id) !== undefined) {
      parse(ConversationParts, partsOf(doc, 'meta', 'events'), entry);
      titles.set(id, Conversation.of(doc).title);
    }
    step();
  }
  for (const [hash, { entry }] of contents) {
    if ((await sha256(await archive.read(entry))) !== hash) throw damage(`${entry} has been changed`);
    step();
  }
  return titles;
}
