import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { deletionsIn, stripDeleted } from './strip-deleted';

test('stripped updates make the same document, and hold nothing that was deleted', () => {
  const edit = fc.record({
    writer: fc.nat(1),
    at: fc.nat(),
    remove: fc.nat(4),
    length: fc.nat(4),
    hears: fc.boolean(),
  });
  const property = fc.property(fc.array(edit, { maxLength: 25 }), fc.nat(4), (edits, group) => {
    const docs = [new Y.Doc(), new Y.Doc()];
    const updates: Uint8Array[] = [];
    const written: string[] = [];
    const fresh = () => written[written.push(String.fromCodePoint(0x4e00 + written.length)) - 1];
    for (const doc of docs) doc.on('update', (update, origin) => origin ?? updates.push(update));
    for (const { writer, at, remove, length, hears } of edits) {
      const doc = docs[writer];
      if (hears) Y.applyUpdate(doc, Y.encodeStateAsUpdate(docs[1 - writer]), 'remote');
      const text = doc.getText('text');
      const from = at % (text.length + 1);
      if (from < text.length) text.delete(from, Math.min(remove, text.length - from));
      text.insert(from, Array.from({ length }, fresh).join(''));
      doc.getMap('map').set(`${at % 3}`, { value: fresh() });
    }
    const read = (all: Uint8Array[]) => {
      const doc = new Y.Doc();
      for (const update of all) Y.applyUpdate(doc, update);
      return {
        doc,
        content: JSON.stringify([
          doc.getText('text'),
          [0, 1, 2].map((key) => doc.getMap('map').get(`${key}`)),
        ]),
      };
    };
    const { doc, content } = read(updates);
    // Merging updates that do not follow each other leaves gaps in them.
    const groups = Array.from({ length: group + 1 }, (_, at) =>
      updates.filter((_, n) => n % (group + 1) === at),
    );
    const stripped = groups
      .filter((each) => each.length > 0)
      .map((each) => Y.mergeUpdates(each))
      .map((update) => stripDeleted(update, deletionsIn(doc)) ?? update);
    expect(read(stripped).content).toBe(content);
    const bytes = Buffer.concat(stripped);
    expect(written.filter((each) => bytes.includes(each))).toEqual(
      written.filter((each) => content.includes(each)),
    );
    for (const update of stripped) expect(stripDeleted(update, deletionsIn(doc))).toBeUndefined();
  });
  fc.assert(property, { seed: 15, numRuns: 200 });
});
