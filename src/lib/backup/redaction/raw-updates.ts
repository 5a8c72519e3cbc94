import * as Y from 'yjs';
import type { Bytes } from '$lib/base/bytes';
import { readRedactor } from '$lib/store/device/secrets';
import { readUpdates } from '$lib/store/reader';
import type { Store } from '$lib/store/store';

/**
 * The stored updates of a damaged document. Keys are overwritten in place, so that whatever was readable stays
 * readable.
 */
export async function rawUpdates(store: Store, id: string): Promise<Uint8Array[]> {
  const redactor = await readRedactor(store);
  const rows = (await readUpdates(store, id)) as Bytes[];
  // A reply is stored in pieces while it streams, so a key can lie across several rows.
  const pieces = rows.map(streamedPieces);
  const streamed = pieces.flat().join('');
  const redacted = redactor.fileText(streamed);
  let end = 0;
  return rows.map((row, at) => {
    const start = end;
    end += pieces[at]?.join('').length ?? 0;
    const holdsPart = streamed.slice(start, end) !== redacted.slice(start, end);
    return holdsPart ? Y.obfuscateUpdate(row) : redactor.bytes(row);
  });
}

function streamedPieces(row: Uint8Array): string[] {
  try {
    return Y.decodeUpdate(row).structs.flatMap((struct) =>
      struct instanceof Y.Item && struct.content instanceof Y.ContentString ? struct.content.str : [],
    );
  } catch {
    return [];
  }
}
