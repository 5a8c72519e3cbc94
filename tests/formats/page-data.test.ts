/** A stored workspace in which pages have kept data. Its fixture is written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { readPageStorage, shareStorage, SiteStorage } from '$lib/workspace/preview/site-storage';
import { openApp, openSession } from '../support/memory-app';
import { storeInPage } from '../support/page-storage';

const FOLDER = 'tests/fixtures/format-2-page-data';
const STAMPS = [{ stamp: 'of-a-script' }, { stamp: 'of-a-picture', inert: true }];

async function writeFixture() {
  const { workspace } = await openSession(await openApp());
  const write = async (path: string) =>
    (await workspace.write(path, '<h1></h1>', { author: 'agent' })).change.id;
  const [index, cart] = [await write('index.html'), await write('cart.html')];
  storeInPage(workspace, index, { cart: '["tea"]', packed: '\ud800', gone: '1' }, STAMPS);
  storeInPage(workspace, index, { gone: null });
  shareStorage(workspace, index, cart);
  mkdirSync(FOLDER);
  const update = Y.encodeStateAsUpdate(workspace.volume.table.doc);
  writeFileSync(`${FOLDER}/workspace.base64`, `${Buffer.from(update).toString('base64')}\n`);
}

test('its pages still share their items, with the stamps of what wrote them', async () => {
  if (process.env.WRITE_FORMAT_FIXTURES && !existsSync(FOLDER)) await writeFixture();
  const { workspace } = await openSession(await openApp());
  const update = Buffer.from(readFileSync(`${FOLDER}/workspace.base64`, 'utf8'), 'base64');
  Y.applyUpdate(workspace.volume.table.doc, update);
  for (const path of ['index.html', 'cart.html']) {
    const { id } = workspace.find(path);
    expect(Object.fromEntries(readPageStorage(workspace, id))).toEqual({ cart: '["tea"]', packed: '\ud800' });
    expect(SiteStorage.of(workspace, id).stamps).toEqual(STAMPS);
  }
});
