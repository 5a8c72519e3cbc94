import { expect, test } from 'vitest';
import { encodeText } from '$lib/base/text';
import type { RunEnd } from '$lib/sandbox/run/execution-state';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import type { Session } from '../session';
import { saveOrHold } from './save-or-hold';
import { Snapshot } from './snapshot';
import { UnsavedChanges } from './unsaved-changes';

async function textsOf({ workspace }: Session) {
  const entries = workspace.files.value.map(async ({ id, path }) => [path, await workspace.readText(id)]);
  return Object.fromEntries(await Promise.all(entries));
}

async function afterRun(cause: RunEnd['cause'], files: Record<string, string | null>) {
  const app = await openApp();
  const session = await openSession(app);
  session.conversation.begin();
  for (const path of ['notes', 'old']) await session.workspace.write(path, 'a\nb\nc\n', { author: 'user' });
  const changed = new Map(
    Object.entries(files).map(([path, text]) => [path, text === null ? null : encodeText(text)]),
  );
  const run = async () =>
    saveOrHold(session, await Snapshot.take(session.workspace), {
      end: { cause, message: '', ms: 0 },
      changed,
      refused: [],
    });
  const { leftovers: id } = await run();
  await app.store.saved();
  const otherTab = async () => openSession(await openApp(app.store.db.name), session.id);
  return { app, session, id: id!, run, otherTab };
}

test('what a stopped run wrote is kept after a reload, merged with later edits, and only once', async () => {
  const { app, session, id, otherTab } = await afterRun('stopped', {
    notes: 'a\nb\nscript\n',
    empty: '',
    old: null,
    out: 'é',
  });
  expect(Object.keys(await textsOf(session))).toEqual(['notes', 'old']);
  await session.workspace.write('notes', 'user\nb\nc\n', { author: 'user' });
  await app.store.saved();

  const tabs = [await otherTab(), await otherTab()];
  const results = await Promise.all(tabs.map((tab) => UnsavedChanges.of(tab).keep(id)));
  expect(results.map((saved) => saved?.changes.length)).toEqual([4, undefined]);
  const later = await otherTab();
  expect(await textsOf(later)).toEqual({ notes: 'user\nb\nscript\n', empty: '', out: 'é' });
  expect(UnsavedChanges.of(later).all.value).toEqual([]);
  expect(await app.store.blobs.row(id)).toBeUndefined();
});

test('a file whose name a folder has taken since is kept beside it', async () => {
  const { session, id } = await afterRun('idle', { out: 'script' });
  await session.workspace.write('out/mine', 'user', { author: 'user' });
  const saved = await UnsavedChanges.of(session).keep(id);
  expect(await textsOf(session)).toMatchObject({ 'out-2': 'script', 'out/mine': 'user' });
  expect(saved?.notes).toEqual([expect.stringContaining('out was saved as out-2')]);
});

test('the same files make one offer, and discarding it frees their room', async () => {
  const { app, session, id, run } = await afterRun('total', { out: 'script' });
  await run();
  expect(UnsavedChanges.of(session).all.value).toHaveLength(1);
  await UnsavedChanges.of(session).discard(id);
  expect(Object.keys(await textsOf(session))).toEqual(['notes', 'old']);
  expect(await app.store.blobs.row(id)).toBeUndefined();
});

test('a run that ends with more than 500 files offers them', async () => {
  const { session } = await afterRun(
    'exit',
    Object.fromEntries(Array.from({ length: 501 }, (_, n) => [n, 'x'])),
  );
  expect(session.workspace.files.value).toHaveLength(2);
  expect(UnsavedChanges.of(session).all.value[0]?.files).toHaveLength(501);
});
