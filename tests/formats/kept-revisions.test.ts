/** The record that Keep files leaves, with the revisions that it made. The fixture is written once, and never again. */
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { encodeText } from '$lib/base/text';
import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
import { openApp, openSession } from '../support/memory-app';
import { storedDocuments } from './stored-documents';

test('a conversation still knows which revision was kept, and which file was deleted', async () => {
  const stored = await storedDocuments('tests/fixtures/format-2-kept-revisions', async () => {
    const session = await openSession(await openApp());
    session.conversation.begin();
    const { id, path, hash } = (await session.workspace.write('b.txt', 'Beans', { author: 'user' })).change;
    const changed = new Map([
      ['a.txt', encodeText('Peas')],
      ['b.txt', null],
    ]);
    const unsaved = UnsavedChanges.of(session);
    await unsaved.keep(await unsaved.add({ changed, refused: [] }, [{ id, path, hash: hash! }]));
    return { conversation: session.conversation.doc };
  });
  const session = await openSession(await openApp());
  Y.applyUpdate(session.conversation.doc, Y.encodeStateAsUpdate(stored('conversation')));
  const [{ files, revisions }] = UnsavedChanges.of(session).kept.value;
  expect([files.length, new Set(revisions)]).toEqual([2, new Set([1, null])]);
});
