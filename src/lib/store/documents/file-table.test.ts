import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { FileTable } from './file-table';

function addRevision(table: FileTable, file: string, number: number, time: number) {
  const id = `${file}.${number}.${time}`;
  table.revisions.put({ id, file, number, hash: id, size: 1, author: 'user', time });
}

test('the index that follows changes is the one that a fresh reader builds', () => {
  const step = fc.record({
    action: fc.constantFrom('record', 'create', 'create', 'revise', 'revise', 'prune'),
    id: fc.constantFrom('1', '2', '3', '4'),
    path: fc.constantFrom('a', 'a-2', 'b/c'),
    deleted: fc.constantFrom(false, false, true),
    number: fc.integer({ min: 1, max: 4 }),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 20, size: 'max' }), (steps) => {
      const table = new FileTable(new Y.Doc());
      for (const [time, { action, id, path, deleted, number }] of steps.entries()) {
        table.doc.transact(() => {
          if (action === 'record' || action === 'create')
            table.records.put({ id, path, deleted, createdAt: number });
          if (action === 'create' || action === 'revise') addRevision(table, id, number, time);
          if (action === 'prune') table.revisions.delete(table.revisions.value.at(-number)?.id ?? '');
        });
        const copy = new Y.Doc();
        Y.applyUpdate(copy, Y.encodeStateAsUpdate(table.doc));
        const fresh = new FileTable(copy).index.value;
        expect(table.index.value).toEqual(fresh);
        expect(table.index.value.sorted).toEqual(fresh.sorted);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a new file or revision leaves the other files as they were indexed', () => {
  const table = new FileTable(new Y.Doc());
  const create = (id: string) =>
    table.doc.transact(() => {
      table.records.put({ id, path: id, createdAt: 1 });
      addRevision(table, id, 1, 1);
    });
  create('a');
  const first = table.index.value.byId.get('a');
  create('b');
  addRevision(table, 'b', 2, 2);
  expect(table.index.value.byPath.get('b')?.revision.number).toBe(2);
  expect(table.index.value.byId.get('a')).toBe(first);
});
