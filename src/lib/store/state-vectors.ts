/** Yjs state vectors, which say how much of each writer's changes a copy of a document has. */
import * as Y from 'yjs';

type Clocks = Map<number, number>;
type Structs = ReturnType<typeof Y.decodeUpdate>['structs'];

export function clocksOf(vector: Uint8Array | undefined): Clocks {
  return vector ? Y.decodeStateVector(vector) : new Map<number, number>();
}

/** The state vector of a copy that has everything that any of these has. */
export function mergeVectors(...vectors: (Uint8Array | undefined)[]): Uint8Array {
  const clocks: Clocks = new Map();
  for (const [client, clock] of vectors.flatMap((vector) => [...clocksOf(vector)]))
    clocks.set(client, Math.max(clock, clocks.get(client) ?? 0));
  return Y.encodeStateVector(clocks);
}

/** The state vector after applying an update. Changes that come after a gap in a writer's history are not counted. */
export function advanceVector(vector: Uint8Array | undefined, update: Uint8Array): Uint8Array {
  return Y.encodeStateVector(advance(clocksOf(vector), Y.decodeUpdate(update).structs));
}

/** Whether a document with this state vector has everything that the update depends on. */
export function canApply(update: Uint8Array, vector: Uint8Array): boolean {
  const { structs, ds } = Y.decodeUpdate(update);
  const clocks = advance(clocksOf(vector), structs);
  const has = (id: unknown): boolean => !(id instanceof Y.ID) || id.clock < (clocks.get(id.client) ?? 0);
  const hasDependencies = (struct: Structs[number]): boolean =>
    struct instanceof Y.Item
      ? [struct.id, struct.origin, struct.rightOrigin, struct.parent].every(has)
      : has(struct.id);
  const deleted = [...ds.clients].flatMap(([client, ranges]) =>
    ranges.map(({ clock, len }) => Y.createID(client, clock + len - 1)),
  );
  return structs.every(hasDependencies) && deleted.every(has);
}

function advance(clocks: Clocks, structs: Structs): Clocks {
  for (const struct of structs) {
    const { client, clock } = struct.id;
    const known = clocks.get(client) ?? 0;
    if (clock <= known && !(struct instanceof Y.Skip))
      clocks.set(client, Math.max(known, clock + struct.length));
  }
  return clocks;
}
