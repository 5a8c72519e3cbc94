import { expect, onTestFinished, test, vi } from 'vitest';
import type { Folder } from '$lib/workspace/folder/disk';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { DAY_MS } from './last-backup';
import { KEPT_BACKUPS, runSchedule, readSchedule, setSchedule } from './schedule';

test('a folder gets a backup when one is due and something changed, and keeps the last few', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const files = new Set(['easel-backup-made-by-hand.zip']);
  let permission = 'granted';
  let isFull = false;
  const write = () => (isFull ? Promise.reject(new Error('The disk is full.')) : undefined);
  const folder = {
    queryPermission: async () => permission,
    getFileHandle: async (name: string) =>
      files.add(name) && { createWritable: async () => new WritableStream({ write }) },
    removeEntry: async (name: string) => files.delete(name),
  } as unknown as Folder;

  // A browser can store a folder's handle, and the in-memory database cannot.
  const app = await openApp();
  const slots = new Map();
  vi.spyOn(app.store.db.device, 'put').mockImplementation((async (value: unknown, key: string) =>
    slots.set(key, value)) as never);
  vi.spyOn(app.store.db.device, 'get').mockImplementation((async (key: string) => slots.get(key)) as never);
  const { conversation } = await openSession(app);
  async function after(days: number, change = true) {
    vi.advanceTimersByTime(days * DAY_MS);
    if (change) conversation.meta.update({ createdAt: Date.now() });
    await app.store.saved();
    await Promise.all([runSchedule(app, 'if-due'), runSchedule(app, 'if-due')]);
    return [...files];
  }

  await setSchedule(app.store, { folder, everyDays: 1, written: [] });
  const [byHand, first] = await after(0);
  expect(await after(2, false)).toEqual([byHand, first]);
  expect(await after(0)).toHaveLength(3);
  expect(await after(0.5)).toHaveLength(3);
  for (let day = 0; day < KEPT_BACKUPS; day++) await after(1);
  const kept = [...files];
  expect([kept.length, files.has(byHand!), files.has(first!)]).toEqual([KEPT_BACKUPS + 1, true, false]);

  isFull = true;
  expect(await after(1)).toEqual(kept);
  expect((await readSchedule(app.store))?.failure).toBe('The disk is full.');
  permission = 'prompt';
  expect(await after(1)).toEqual(kept);
  expect((await readSchedule(app.store))?.failure).toContain('permission');
});
