import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { applyPatches } from '$lib/domain/patch';
import type { Database } from '$lib/store/database';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { pair } from '../../../../tests/support/replicas';
import { backupOf, restoreInto } from '../../../../tests/support/stored-data';
import { SITTING, typeAtLength } from '../../../../tests/support/typing';
import { prune } from '../files/prune';
import { makePatch } from '../merging/make-patch';

test('a series of patches gives back every text, whatever was inserted, removed or moved', () => {
  const piece = fc.array(
    fc.constantFrom('a', 'b', '😀', '😁', '\r\n', 'a phrase that is longer than a block '),
    { maxLength: 12 },
  );
  const change = fc.record({ at: fc.nat(), remove: fc.nat(20), insert: piece, move: fc.boolean() });
  const property = fc.property(piece, fc.array(change, { maxLength: 12 }), (start, changes) => {
    const parts = [...start];
    const patches = [];
    for (const { at, remove, insert, move } of changes) {
      const before = parts.join('');
      const removed = parts.splice(at % (parts.length + 1), remove, ...insert);
      if (move) parts.push(...removed);
      const patch = makePatch(before, parts.join(''), Infinity)!;
      expect(patch.every((each) => typeof each !== 'string' || each.isWellFormed())).toBe(true);
      patches.push(patch);
      expect(applyPatches(start.join(''), patches)).toBe(parts.join(''));
    }
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

async function bytesIn(db: Database) {
  const rows = [...(await db.updates.toArray()), ...(await db.blobs.toArray())];
  return rows.reduce((sum, { data }) => sum + data.length, 0);
}

test('a thousand pauses cost what changed, in the database, the bucket and a backup, and every revision stays', async () => {
  const { bucket, desk, phone } = await pair();
  const { app } = desk;
  const file = await typeAtLength(app, async (pause) => {
    if (pause % 10 < 9) return;
    await desk.round();
    expect(await bytesIn(app.store.db)).toBeLessThanOrEqual(SITTING.budget);
    expect(bucket.bytes).toBeLessThanOrEqual(SITTING.budget);
  });
  await phone.round();
  const backup = await backupOf(app);
  expect(backup.size).toBeLessThanOrEqual(SITTING.budget);

  const restored = await openApp();
  await restoreInto(restored, backup);
  for (const copy of [restored, phone.app]) {
    const revisions = (await openSession(copy, 'essay')).workspace.revisions(file);
    expect(revisions).toHaveLength(SITTING.pauses + 1);
    for (const { hash } of revisions.filter(({ number }) => number % 100 === 1))
      expect(await sha256(encodeText(await copy.store.blobs.text(hash)))).toBe(hash);
  }
}, 200_000);

test('pruning keeps what was read through the pruned revisions, and leaves none of their text', async () => {
  const app = await openApp();
  const { workspace } = await openSession(app, 'c');
  const body = 'A line that stays.\n'.repeat(50);
  const write = (end: string, author: 'user' | 'agent') => workspace.write('a.md', body + end, { author });
  await write('', 'user');
  await write('Regretted', 'user');
  await write('By the agent', 'agent');
  const { change } = await write('Last', 'user');
  await prune(workspace, change.id);
  await app.store.saved();

  const again = await openApp(app.store.db.name);
  const kept = (await openSession(again, 'c')).workspace.revisions(change.id);
  expect(await Promise.all(kept.map(({ hash }) => again.store.blobs.text(hash)))).toEqual([`${body}Last`]);
  const log = Buffer.concat((await again.store.db.updates.toArray()).map(({ data }) => data));
  expect(log.includes('Regretted')).toBe(false);
});
