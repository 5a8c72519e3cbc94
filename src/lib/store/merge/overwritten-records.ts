/**
 * Format 1 wrote each record, set or text as one value, and Yjs keeps only one of two concurrent writes. Such writes
 * still arrive from backups and from devices that were updated late. This module recovers the write that lost.
 */
import * as Y from 'yjs';
import { conversationIdOf, SETTINGS_DOC, workspaceDoc } from '../documents/document-ids';
import { SHAPES, type MergedMap, type Shapes } from '../records/shapes';
import { firstVersion, nextVersion } from '../records/versions';

/**
 * Whether an item may be such a write. An item that replaces a value does not include its key, so this judges by the
 * value's shape.
 */
export function mayOverwrite(id: string, { content, origin }: Y.Item): boolean {
  if (!(content instanceof Y.ContentAny)) return false;
  return content.arr.some((value: unknown) =>
    conversationIdOf(id) === undefined
      ? origin !== null && Object.hasOwn(Object(value) as object, 'path')
      : Array.isArray(value) || (typeof value === 'string' && /\s/.test(value)),
  );
}

function mergedMapsOf(id: string): MergedMap[] {
  if (id === SETTINGS_DOC)
    return ['preferences', 'connections', 'profiles', 'plugins', 'automations', 'projects'];
  if (id.startsWith(workspaceDoc(''))) return ['files'];
  return conversationIdOf(id) === undefined ? [] : ['meta'];
}

/**
 * Where `update` and this device both wrote the same value, stores both writes in `doc` as versions, which merge by
 * field.
 */
export function recoverOverwrittenRecords(
  id: string,
  doc: Y.Doc,
  stored: Uint8Array[],
  update: Uint8Array,
): void {
  const names = mergedMapsOf(id).filter((name) => doc.getMap(name)._map.size > 0);
  if (names.length === 0) return;
  // Without garbage collection, a document keeps every value that its log holds.
  const history = new Y.Doc({ gc: false });
  history.transact(() => stored.forEach((row) => Y.applyUpdate(history, row)));
  const before = Y.snapshot(history);
  Y.applyUpdate(history, update);
  const deleted = Y.mergeDeleteSets([before.ds, Y.decodeUpdate(update).ds]);
  const isKnown = ({ client, clock }: Y.ID): boolean => clock < (before.sv.get(client) ?? 0);

  for (const name of names) {
    const shapes: Shapes = SHAPES[name];
    const byField = name === 'meta' || name === 'preferences';
    const versions = doc.getMap(`${name}.versions`);
    for (const [key, last] of history.getMap(name)._map) {
      if (byField && !shapes[key]) continue;
      // The writes that neither side had replaced or deleted.
      const writes = writesBefore(last).filter((write) => !Y.isDeleted(deleted, write));
      const hasConcurrentWrite =
        writes.length > 1 || [...versions.keys()].some((each) => each.endsWith(`/${key}`));
      const lost = writes.length > 0 && !doc.getMap(name).has(key);
      if (writes.every(isKnown) || !(hasConcurrentWrite || lost)) continue;

      const valueAt = (write?: Y.ID): object | undefined => {
        const value = write && contentAt(history, write);
        return byField && value !== undefined ? { [key]: value } : (value as object | undefined);
      };
      const theirs = writes.filter((write) => !isKnown(write)).flatMap((write) => ancestry(history, write));
      const isShared = (write: Y.ID): boolean =>
        isKnown(write) && theirs.some((each) => Y.compareIDs(each, write));
      doc.transact(() => {
        doc.getMap(name).delete(key);
        for (const write of writes) {
          const [value, base] = [valueAt(write), valueAt(ancestry(history, write).find(isShared))];
          // When it was written is not known, so it counts as older than any change made in format 2.
          const writer = `${write.client}.${write.clock}`;
          if (value)
            versions.set(
              `${writer}/${key}`,
              nextVersion(firstVersion(base ?? value), value, shapes, writer, 1),
            );
        }
      });
    }
  }
}

/**
 * The writes to a map key, newest first. Yjs joins consecutive writes into one item, and only the last of those is
 * listed.
 */
function writesBefore(last: Y.Item): Y.ID[] {
  const writes: Y.ID[] = [];
  for (let item: Y.Item | null = last; item; item = item.left) writes.push(item.lastId);
  return writes;
}

/** A write, the one that it replaced, and so on. */
function ancestry(doc: Y.Doc, write: Y.ID): Y.ID[] {
  const writes: Y.ID[] = [];
  for (let at: Y.ID | null = write; at;) {
    writes.push(at);
    const item: Y.Item = Y.getItem(doc.store, at);
    at = at.clock > item.id.clock ? Y.createID(at.client, at.clock - 1) : item.origin;
  }
  return writes;
}

/** Undefined if compaction has dropped it. */
function contentAt(doc: Y.Doc, write: Y.ID): unknown {
  const item = Y.getItem(doc.store, write);
  return item.content.getContent()[write.clock - item.id.clock];
}
