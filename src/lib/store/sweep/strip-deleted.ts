/** A Yjs update still contains text that was deleted by a later update. This module removes such text from it. */
import { writeVarUint } from 'lib0/encoding';
import * as Y from 'yjs';

type DeleteSet = Y.Snapshot['ds'];
type Struct = ReturnType<typeof Y.decodeUpdate>['structs'][number];

/** Which items of a document are deleted, without their content. */
export function deletionsIn(doc: Y.Doc): Uint8Array {
  return Y.encodeSnapshot(Y.snapshot(doc));
}

/**
 * Returns the update with the content of deleted items removed and their positions kept, or undefined if it has no such
 * items.
 */
export function stripDeleted(update: Uint8Array, deletions: Uint8Array): Uint8Array | undefined {
  const deleted = Y.decodeSnapshot(deletions).ds;
  const { structs, ds } = Y.decodeUpdate(update);
  const stripped = structs.flatMap((struct) => splitAtDeletions(struct, deleted));
  return stripped.every((struct, at) => struct === structs[at]) ? undefined : encode(stripped, ds);
}

function splitAtDeletions(item: Struct, deleted: DeleteSet): Struct[] {
  if (!(item instanceof Y.Item) || !item.content.isCountable() || item.content instanceof Y.ContentType)
    return [item];
  const { client, clock: start } = item.id;
  const end = start + item.length;
  const ranges = deleted.clients.get(client)?.filter(({ clock, len }) => clock < end && clock + len > start);
  if (!ranges?.length) return [item];

  const pieces: Struct[] = [];
  let [from, rest] = [start, item.content];
  const cut = (to: number, isDeleted: boolean): void => {
    if (to <= from) return;
    const head = rest;
    if (to < end) rest = head.splice(to - from);
    const content = isDeleted ? new Y.ContentDeleted(to - from) : head;
    const origin = from === start ? item.origin : Y.createID(client, from - 1);
    const { rightOrigin, parent, parentSub } = item;
    pieces.push(
      new Y.Item(Y.createID(client, from), null, origin, null, rightOrigin, parent, parentSub, content),
    );
    from = to;
  };
  for (const { clock, len } of ranges) {
    cut(clock, false);
    cut(Math.min(clock + len, end), true);
  }
  cut(end, false);
  return pieces;
}

/**
 * Writes an update in Yjs's V1 encoding. Yjs can decode an update into structs, but has no public way to encode them.
 */
function encode(structs: Struct[], ds: DeleteSet): Uint8Array {
  const encoder = new Y.UpdateEncoderV1();
  const write = (...numbers: number[]): void =>
    numbers.forEach((number) => writeVarUint(encoder.restEncoder, number));
  const writers: [Struct, ...Struct[]][] = [];
  for (const struct of structs) {
    const last = writers.at(-1);
    if (last?.[0].id.client === struct.id.client) last.push(struct);
    else writers.push([struct]);
  }
  write(writers.length);
  for (const written of writers) {
    write(written.length, written[0].id.client, written[0].id.clock);
    for (const struct of written) struct.write(encoder, 0);
  }
  write(ds.clients.size);
  for (const [client, ranges] of ds.clients) {
    write(client, ranges.length);
    for (const { clock, len } of ranges) write(clock, len);
  }
  return encoder.toUint8Array();
}
