/**
 * A later release may refer to blobs from maps and fields that this one does not know. A pruning must keep those blobs.
 */
import type * as Y from 'yjs';

const QUOTED_HASH = /(?<=")[\da-f]{64}(?=")/g;

/** By map, the fields that can hold a hash without needing its blob. */
const KNOWN_FIELDS: Record<string, string[]> = {
  files: ['path'],
  'files.versions': ['path'],
  history: ['hash', 'patch'],
  revisions: ['hash', 'patch'],
  canvases: ['hash'],
  checkout: ['hash', 'hashes'],
  'checkout.downloads': ['hash'],
  'prunings.kept': ['hash'],
};

/** Every hash that a workspace document holds outside the known fields. */
export function contentsInUnknownFields(doc: Y.Doc): string[] {
  return [...doc.share].flatMap(([name, type]) => {
    const known = KNOWN_FIELDS[name] ?? [];
    // Until a type has been asked for as a map or as a list, only its items can be read.
    const items = [...type._map.values()];
    for (let item = type._start; item; item = item.right) items.push(item);
    const values = items.map((item) => !item.deleted && [item.parentSub, item.content.getContent()]);
    const text = JSON.stringify(values, (field, value) => (known.includes(field) ? undefined : value));
    return text.match(QUOTED_HASH) ?? [];
  });
}
