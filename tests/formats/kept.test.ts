/** The record that Keep files leaves, and a draft with a reference. Their fixtures are written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import * as Y from 'yjs';
import { encodeText } from '$lib/base/text';
import { DRAFTS_DOC } from '$lib/store/conversations/drafts';
import { referenceTo } from '$lib/workspace/references';
import { UnsavedChanges } from '$lib/workspace/scripts/unsaved-changes';
import { openApp, openSession } from '../support/memory-app';

const FOLDER = 'tests/fixtures/format-2-kept';

const save = (name: string, doc: Y.Doc) =>
  writeFileSync(
    `${FOLDER}/${name}.base64`,
    `${Buffer.from(Y.encodeStateAsUpdate(doc)).toString('base64')}\n`,
  );
const load = (name: string, doc: Y.Doc) =>
  Y.applyUpdate(doc, Buffer.from(readFileSync(`${FOLDER}/${name}.base64`, 'utf8'), 'base64'));

beforeAll(async () => {
  if (!process.env.WRITE_FORMAT_FIXTURES || existsSync(FOLDER)) return;
  const app = await openApp();
  const session = await openSession(app);
  session.conversation.begin();
  const unsaved = UnsavedChanges.of(session);
  await unsaved.keep(
    await unsaved.add({ changed: new Map([['a.txt', encodeText('Peas')]]), refused: [] }, []),
  );
  const reference = referenceTo(session.workspace.find('a.txt'), { where: 'line 1', text: 'Peas' });
  app.drafts.set('beds', { text: 'When?', files: [], reference });
  mkdirSync(FOLDER);
  save('conversation', session.conversation.doc);
  save('drafts', (await app.store.open(DRAFTS_DOC)).value.doc);
});

test('a conversation still knows which file was kept', async () => {
  const session = await openSession(await openApp());
  load('conversation', session.conversation.doc);
  expect(UnsavedChanges.of(session).kept.value).toEqual([
    { id: expect.any(String), files: [expect.any(String)] },
  ]);
});

test('a draft still has its reference', async () => {
  const { store, drafts } = await openApp();
  load('drafts', (await store.open(DRAFTS_DOC)).value.doc);
  expect(drafts.get('beds')).toMatchObject({
    text: 'When?',
    reference: { path: 'a.txt', text: 'Peas', selection: { where: 'line 1' } },
  });
});
