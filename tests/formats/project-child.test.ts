/** A stored isolated child whose root is its parent's `project/`. The fixture is written once, and never again. */
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { copyWorkspace } from '$lib/features/children/copies/changes';
import { pathInParent } from '$lib/features/children/copies/layout';
import { giveCheckout } from '../support/checkout';
import { openApp, openSession } from '../support/memory-app';
import { storedDocuments } from './stored-documents';

async function makeDocuments() {
  const app = await openApp();
  const [parent, child] = [await openSession(app), await openSession(app)];
  const { value: volume } = await app.sessions.openVolume('p');
  parent.workspace.mountProject(volume);
  await giveCheckout(parent, { 'app.py': 'one\n' }, { volume });
  await parent.workspace.write('notes.txt', 'Notes\n', { author: 'user' });
  await copyWorkspace(parent.workspace, child);
  return { conversation: child.conversation.doc, workspace: child.workspace.volume.table.doc };
}

test('its files still go back to where they came from', async () => {
  const read = await storedDocuments('tests/fixtures/format-2-project-child', makeDocuments);
  const child = await openSession(await openApp());
  Y.applyUpdate(child.conversation.doc, Y.encodeStateAsUpdate(read('conversation')));
  Y.applyUpdate(child.workspace.volume.table.doc, Y.encodeStateAsUpdate(read('workspace')));
  const paths = child.workspace.files.value.map(({ path }) => pathInParent(child, path));
  expect(paths).toEqual(['project/app.py', 'notes.txt']);
});
