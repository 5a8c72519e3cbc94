/**
 * A redacted document is exported as a copy with a Yjs history of its own. If it kept the original's Yjs ids,
 * replicas would differ forever. If it were an edit of the original, it would replace the real text wherever the
 * two were merged.
 */
import * as Y from 'yjs';
import { fromBase64, toBase64 } from '$lib/base/bytes';
import { isSame } from '$lib/store/records/versions';

/** A document's maps by name, each with its entries as JSON. */
export type DocumentMaps = Record<string, Record<string, unknown>>;

/** What restoring must know of the document that a copy was made from. */
export interface CopyOrigin {
  /** The original's Yjs snapshot in base64. It shows which values the original had already replaced. */
  snapshot: string;
  /** For the id of each redacted file, the newest revision of the real file that it stands for. */
  originals?: Record<string, string>;
}

export interface DocumentCopy {
  doc: Y.Doc;
  source: CopyOrigin;
}

/**
 * The map in which a document records the copies merged into it. Each key is a copy's client id, and each value is
 * the state vector of that copy's original.
 */
const COPIES = 'copies';

/** The smallest range to draw a client id from, so that two copies are unlikely to get the same one. */
const FEWEST_CLIENT_IDS = 2 ** 16;

/**
 * Picks a client id below the original's. When two clients set a key concurrently, Yjs keeps the higher client's
 * value, so the original wins over the copy.
 */
function lowerClientId({ sv }: Y.Snapshot, doc: Y.Doc): number {
  const lowest = [...sv.keys()].reduce((a, b) => Math.min(a, b), 2 ** 32);
  for (;;) {
    const client = 1 + Math.floor(Math.random() * (Math.max(lowest, FEWEST_CLIENT_IDS) - 1));
    if (!doc.store.clients.has(client)) return client;
  }
}

/** A document's maps as JSON. Its texts and lists are left out. */
export function mapsOf(doc: Y.Doc): DocumentMaps {
  const names = [...doc.share].flatMap(([name, part]) => (part._map.size > 0 ? name : []));
  return Object.fromEntries(names.map((name) => [name, doc.getMap(name).toJSON()]));
}

/** A document's texts and lists as strings, so that a document of an unknown kind can be searched for secrets. */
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

/** The blob hashes that occur in a value. */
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

/**
 * The client ids of the copies already merged into `doc`. Empty if any of them was made from a later state of the
 * original than the given snapshot.
 */
function outdatedClients(doc: Y.Doc, { sv }: Y.Snapshot): number[] {
  const copies = doc.share.has(COPIES) ? [...doc.getMap<string>(COPIES)] : [];
  const clocks = copies.flatMap(([, vector]) => [...Y.decodeStateVector(fromBase64(vector))]);
  const isNewest = clocks.every(([client, clock]) => clock <= (sv.get(client) ?? 0));
  return isNewest ? copies.map(([client]) => Number(client)) : [];
}

/**
 * Merges a copy into `doc`, and returns whether that changed anything. An entry is taken if `doc` never had it, if
 * the original had replaced the value in `doc`, or if an older copy brought a different value. So a device that
 * has the original gets nothing, and one that receives the original later ends up with its values.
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
    // Events are immutable, so one that differs has only been redacted more.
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
