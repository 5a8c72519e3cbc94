/** Everything that someone could read in a file that left the device, as one text to search. */
import { BlobReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core.js';
import * as Y from 'yjs';
import { applyPatches } from '$lib/domain/patch';
import { FileTable } from '$lib/store/documents/file-table';

/** Without zero bytes, so that UTF-16 reads as well. */
export const textOf = (bytes: Uint8Array) => Buffer.from(bytes).toString().replaceAll('\0', '');

/** A document's bytes, and what they hold only in pieces: typed text, and revisions that are patches. */
export function readableDocument(updates: Uint8Array[], contentOf: (hash: string) => string | undefined) {
  const doc = new Y.Doc({ gc: false });
  for (const update of updates) Y.applyUpdate(doc, update);
  const typed = [...doc.store.clients.values()].map((structs) =>
    structs
      .map((each) =>
        each instanceof Y.Item && each.content instanceof Y.ContentString ? each.content.str : '',
      )
      .join(''),
  );
  const { revisions } = new FileTable(doc);
  const patched = revisions.value.map((revision) => {
    const [whole, ...patches] = revisions.chain(revision);
    return applyPatches(
      contentOf(whole?.hash ?? '') ?? '',
      patches.map(({ patch }) => patch!),
    );
  });
  return [...updates.map(textOf), doc.getText('text').toJSON(), ...typed, ...patched].join('\n');
}

export async function readableZip(file: Blob, password?: string) {
  const entries = new Map<string, Uint8Array>();
  for (const entry of await new ZipReader(new BlobReader(file), { useWebWorkers: false }).getEntries())
    if (!entry.directory)
      entries.set(entry.filename, await entry.getData(new Uint8ArrayWriter(), { password }));
  const { contents } = JSON.parse(
    entries.has('easel-backup.json') ? textOf(entries.get('index.json')!) : '{}',
  );
  const contentOf = (hash: string) => contents[hash] && textOf(entries.get(contents[hash].entry)!);
  return [...entries]
    .flatMap(([name, bytes]) => [
      name,
      name.endsWith('.yjs') ? readableDocument([bytes], contentOf) : textOf(bytes),
    ])
    .join('\n');
}

export async function readableUnsavedWork(file: Blob) {
  const json = await file.text();
  const { documents, contents } = JSON.parse(json) as Record<string, Record<string, string>[]>;
  const texts = new Map(
    contents!.map(({ hash, text, base64 }) => [hash, text ?? textOf(Buffer.from(base64!, 'base64'))]),
  );
  const decoded = documents!.map(({ update }) =>
    update ? readableDocument([Buffer.from(update, 'base64')], (hash) => texts.get(hash)) : '',
  );
  return [json, ...texts.values(), ...decoded].join('\n');
}
