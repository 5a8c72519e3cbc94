import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import type { Revision } from '$lib/domain/files';
import { FileTable } from './file-table';

function addRevision(table: FileTable, file: string, number: number, time: number, rest?: Partial<Revision>) {
  const id = `${file}.${number}.${time}`;
  table.revisions.put({ id, file, number, hash: id, size: 1, author: 'user', time, ...rest });
}

const STEP = fc.record({
  device: fc.constantFrom(0, 1),
  action: fc.constantFrom(
    'record',
    'create',
    'create',
    'revise',
    'patch',
    'patch',
    'prune',
    'restore',
    'erase',
    'sync',
  ),
  id: fc.constantFrom('1', '2', '3'),
  path: fc.constantFrom('a', 'a-2', 'b/c'),
  deleted: fc.constantFrom(false, false, true),
  number: fc.integer({ min: 1, max: 4 }),
});

function expectFreshIndex(table: FileTable) {
  const copy = new Y.Doc();
  Y.applyUpdate(copy, Y.encodeStateAsUpdate(table.doc));
  const fresh = new FileTable(copy).index.value;
  expect(table.index.value).toEqual(fresh);
  expect(table.index.value.sorted).toEqual(fresh.sorted);
}

test('the index that follows the changes of two devices is the one that a fresh reader builds', () => {
  fc.assert(
    fc.property(fc.array(STEP, { maxLength: 25, size: 'max' }), (steps) => {
      const tables = [1, 2].map((clientID) => new FileTable(Object.assign(new Y.Doc(), { clientID })));
      const pruned: Revision[] = [];
      for (const [time, { device, action, id, path, deleted, number }] of steps.entries()) {
        const table = tables[device];
        const last = table.index.value.revisions.get(id)?.at(-1);
        const old = table.revisions.value.at(-number);
        if (action === 'sync') Y.applyUpdate(table.doc, Y.encodeStateAsUpdate(tables[1 - device].doc));
        table.doc.transact(() => {
          if (action === 'record' || action === 'create')
            table.records.put({ id, path, deleted, createdAt: number });
          if (action === 'create' || action === 'revise') addRevision(table, id, number, time);
          if (action === 'patch' && last)
            addRevision(table, id, last.number + 1, time, { parent: last.id, patch: [] });
          if (action === 'prune' && old) table.revisions.delete(pruned[pruned.push(old) - 1].id);
          if (action === 'restore' && pruned.length > 0) table.revisions.put(pruned.pop()!);
          if (action === 'erase') table.records.delete(id);
        });
        expectFreshIndex(table);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a patch that was hidden for want of its parent shows once the parent is back', () => {
  const table = new FileTable(new Y.Doc());
  table.records.put({ id: 'a', path: 'a', createdAt: 1 });
  addRevision(table, 'a', 1, 1);
  addRevision(table, 'a', 3, 3, { parent: 'a.2.2', patch: [] });
  expect(table.index.value.byId.get('a')?.revision.number).toBe(1);
  addRevision(table, 'a', 2, 2);
  expect(table.index.value.byId.get('a')?.revision.number).toBe(3);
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
