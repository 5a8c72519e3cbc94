/** A stored workspace in which pages have kept data. Its fixture is written once, and never again. */
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { readPageStorage, shareStorage, SiteStorage } from '$lib/workspace/preview/site-storage';
import { openApp, openSession } from '../support/memory-app';
import { storeInPage } from '../support/page-storage';
import { storedDocuments } from './stored-documents';

const STAMPS = [{ stamp: 'of-a-script' }, { stamp: 'of-a-picture', inert: true }];

async function makeDocuments() {
  const { workspace } = await openSession(await openApp());
  const write = async (path: string) =>
    (await workspace.write(path, '<h1></h1>', { author: 'agent' })).change.id;
  const [index, cart] = [await write('index.html'), await write('cart.html')];
  storeInPage(workspace, index, { cart: '["tea"]', packed: '\ud800', gone: '1' }, STAMPS);
  storeInPage(workspace, index, { gone: null });
  shareStorage(workspace, index, cart);
  return { workspace: workspace.volume.table.doc };
}

test('its pages still share their items, with the stamps of what wrote them', async () => {
  const read = await storedDocuments('tests/fixtures/format-2-page-data', makeDocuments);
  const { workspace } = await openSession(await openApp());
  Y.applyUpdate(workspace.volume.table.doc, Y.encodeStateAsUpdate(read('workspace')));
  for (const path of ['index.html', 'cart.html']) {
    const { id } = workspace.find(path);
    expect(Object.fromEntries(readPageStorage(workspace, id))).toEqual({ cart: '["tea"]', packed: '\ud800' });
    expect(SiteStorage.of(workspace, id).stamps).toEqual(STAMPS);
  }
});
