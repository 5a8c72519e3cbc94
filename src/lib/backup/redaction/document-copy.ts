/**
 * A document that loses something on its way out leaves as a copy with a history of its own. With the original's Yjs ids it
 * would make replicas differ for good, and as an edit of the original it would replace the real text wherever the two met.
 */
import * as Y from 'yjs';
import { fromBase64, toBase64 } from '$lib/base/bytes';
import { isSame } from '$lib/store/records/versions';

/** A document's maps by name, each with its entries as JSON. */
export type DocumentMaps = Record<string, Record<string, unknown>>;

/** What restoring must know of the document that a copy was made from. */
export interface CopyOrigin {
  /** Its Yjs snapshot in base64, which tells the values that it had replaced. */
  snapshot: string;
  /** By the id of a file that had a secret blanked out, the newest revision of the file that it stands for. */
  originals?: Record<string, string>;
}

export interface DocumentCopy {
  doc: Y.Doc;
  source: CopyOrigin;
}

/** The map of the copies that were merged into a document: the state vector of each one's original, by the client that wrote it. */
const COPIES = 'copies';

/** Keeps two copies from drawing the same client id. */
const FEWEST_CLIENT_IDS = 2 ** 16;

/** Of two values written to one key at the same time, Yjs keeps that of the higher client. So this one's lose to the original's. */
function lowerClientId({ sv }: Y.Snapshot, doc: Y.Doc): number {
  const lowest = [...sv.keys()].reduce((a, b) => Math.min(a, b), 2 ** 32);
  for (;;) {
    const client = 1 + Math.floor(Math.random() * (Math.max(lowest, FEWEST_CLIENT_IDS) - 1));
    if (!doc.store.clients.has(client)) return client;
  }
}

/** The parts that are not maps are left out. */
export function mapsOf(doc: Y.Doc): DocumentMaps {
  const names = [...doc.share].flatMap(([name, part]) => (part._map.size > 0 ? name : []));
  return Object.fromEntries(names.map((name) => [name, doc.getMap(name).toJSON()]));
}

/** The contents of the texts and lists, for a document whose kind is not known. */
export function sequencesOf(doc: Y.Doc): string[] {
  return [...doc.share.values()].flatMap(({ _start }) => {
    let text = '';
    for (let item = _start; item; item = item.right) {
      const pieces: unknown[] = item.deleted ? [] : item.content.getContent();
      text += pieces.map((piece) => (typeof piece === 'string' ? piece : JSON.stringify(piece))).join('');
    }
    return _start ? [text] : [];
  });
}

/** The contents that a value names. */
export function hashesIn(value: unknown): Set<string> {
  return new Set(JSON.stringify(value).match(/(?<=")[\da-f]{64}(?=")/g));
}

export function documentOf(maps: DocumentMaps, doc = new Y.Doc()): Y.Doc {
  doc.transact(() => {
    for (const [name, entries] of Object.entries(maps))
      for (const [key, value] of Object.entries(entries))
        doc.getMap(name).set(key, name === 'streams' ? new Y.Map(Object.entries(value ?? {})) : value);
  });
  return doc;
}

export function copyOf(
  original: Y.Doc,
  maps: DocumentMaps,
  originals?: CopyOrigin['originals'],
): DocumentCopy {
  const snapshot = Y.snapshot(original);
  const doc = new Y.Doc();
  doc.clientID = lowerClientId(snapshot, doc);
  return {
    doc: documentOf({ ...maps, [COPIES]: {} }, doc),
    source: { snapshot: toBase64(Y.encodeSnapshot(snapshot)), originals },
  };
}

export function snapshotOf({ snapshot }: CopyOrigin): Y.Snapshot {
  return Y.decodeSnapshot(fromBase64(snapshot));
}

/** The clients that wrote the copies which `doc` has had, unless one of those knew more of the original than `snapshot` does. */
function outdatedClients(doc: Y.Doc, { sv }: Y.Snapshot): number[] {
  const copies = doc.share.has(COPIES) ? [...doc.getMap<string>(COPIES)] : [];
  const clocks = copies.flatMap(([, vector]) => [...Y.decodeStateVector(fromBase64(vector))]);
  const isNewest = clocks.every(([client, clock]) => clock <= (sv.get(client) ?? 0));
  return isNewest ? copies.map(([client]) => Number(client)) : [];
}

/**
 * Adds the entries that `doc` never had, those whose value here the original had replaced, and those that an earlier copy
 * brought with another value. So a device that has the original gets nothing, and one that gets it later ends up with the
 * original's values. Says whether it added any.
 */
export function mergeCopy(doc: Y.Doc, maps: DocumentMaps, source: CopyOrigin): boolean {
  const snapshot = snapshotOf(source);
  const outdated = outdatedClients(doc, snapshot);
  doc.clientID = lowerClientId(snapshot, doc);
  const isWanted = (name: string, key: string, value: unknown): boolean => {
    const map = doc.getMap(name);
    // Yjs keeps the last item of a deleted key, and has no public way to ask for it.
    const item = map._map.get(key);
    if (!item || item.deleted) return !item;
    if (Y.isDeleted(snapshot.ds, item.lastId)) return true;
    // An event never changes, so one that differs has only lost more on its way out.
    return name !== 'events' && outdated.includes(item.id.client) && !isSame(map.get(key), value);
  };
  documentOf(filterEntries(maps, isWanted), doc);
  return doc.store.clients.has(doc.clientID);
}

/** Call it after `mergeCopy`, so that a later copy can replace what this one brought. */
export function recordCopy(doc: Y.Doc, source: CopyOrigin): void {
  doc.getMap(COPIES).set(String(doc.clientID), toBase64(Y.encodeStateVector(snapshotOf(source).sv)));
}

export function filterEntries(
  maps: DocumentMaps,
  keep: (name: string, key: string, value: unknown) => boolean,
): DocumentMaps {
  return Object.fromEntries(
    Object.entries(maps).map(([name, entries]) => [
      name,
      Object.fromEntries(Object.entries(entries).filter(([key, value]) => keep(name, key, value))),
    ]),
  );
}
