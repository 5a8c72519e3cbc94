import { expect, test } from 'vitest';
import { encodeText } from '$lib/base/text';
import { readConsents, revokeConsents, type Consent } from '$lib/store/device/consents';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { typeIn } from '../../../../tests/support/type-in';
import { prune } from '../files/prune';
import { markUntrusted } from '../files/untrusted-text';
import { upload } from '../files/upload';
import type { Workspace } from '../files/workspace';
import {
  accessOf,
  allow,
  ANY_HOST,
  asksAgain,
  keepLoaded,
  MAX_ADDRESSES,
  stampOf,
  subjectOf,
} from './access';

const LIBRARY = 'https://a.test/library.js?v=1';
const OPEN = { hosts: ['a.test'], addresses: [] };
const EXACT = { hosts: [], addresses: [LIBRARY] };

async function openPage() {
  const { workspace } = await openSession(await openApp());
  const id = await typeIn(workspace, 'page.html', '<h1>Mine</h1>');
  const stamp = () => stampOf(workspace, id, '');
  const consents = () => readConsents(workspace.volume.store, subjectOf(workspace, id));
  return {
    workspace,
    id,
    consents,
    load: async (address: string, known?: Consent[]) =>
      keepLoaded(
        workspace,
        { stamp: stamp(), loaded: [workspace.find('app.js') ?? []].flat() },
        known ?? (await consents()),
        new URL(address),
      ),
    allow: (host = 'a.test', addresses = [LIBRARY]) =>
      allow(workspace, id, stamp(), new Map([[host, addresses]])),
    access: async (...paths: string[]) =>
      accessOf(
        workspace,
        { stamp: stamp(), loaded: paths.map((path) => workspace.find(path)!) },
        await consents(),
      ),
  };
}

const agentWrites = (workspace: Workspace, path: string, text = 'theirs') =>
  workspace.write(path, text, { author: 'agent' });

test('a host stays open through typing, pruning and changes to files that the page does not load', async () => {
  const page = await openPage();
  const { workspace } = page;
  await agentWrites(workspace, 'page.html');
  await agentWrites(workspace, 'app.js');
  await page.allow();
  await prune(workspace, await typeIn(workspace, 'page.html', 'more'));
  await typeIn(workspace, 'app.js', 'more');
  await typeIn(workspace, 'new.js', 'mine');
  await agentWrites(workspace, 'notes.md');
  expect((await page.access('app.js', 'new.js')).network).toEqual(OPEN);
});

const CHANGES: Record<string, (workspace: Workspace) => unknown> = {
  'an agent’s edit of the page': (workspace) => agentWrites(workspace, 'page.html'),
  'a script’s edit of a file that it loads': (workspace) =>
    workspace.write('app.js', 'other', { author: 'script' }),
  'a linked folder’s edit': (workspace) => workspace.write('app.js', 'other', { author: 'folder' }),
  'a restored backup': (workspace) => markUntrusted(workspace, workspace.find('app.js')!.id),
  'an older file that takes the place of one that it loads': (workspace) => {
    workspace.delete(workspace.find('app.js')!.id);
    workspace.rename(workspace.find('unused.js')!.id, 'app.js');
  },
};

test.each(Object.keys(CHANGES))(
  'after %s only the exact addresses load, whatever is typed next',
  async (change) => {
    const page = await openPage();
    await agentWrites(page.workspace, 'app.js');
    await agentWrites(page.workspace, 'unused.js');
    await page.allow();
    await CHANGES[change](page.workspace);
    await typeIn(page.workspace, 'page.html', 'more');
    await page.load('https://a.test/added?secret');
    expect((await page.access('app.js')).network).toEqual(EXACT);
  },
);

test('allowing one host after an edit does not open another again, and earlier addresses are kept', async () => {
  const page = await openPage();
  await page.allow();
  await agentWrites(page.workspace, 'page.html');
  await page.allow('b.test', []);
  expect((await page.access()).network).toEqual({ hosts: ['b.test'], addresses: [LIBRARY] });
  await page.allow('a.test', ['https://a.test/more']);
  await agentWrites(page.workspace, 'page.html', 'again');
  expect((await page.access()).network).toEqual({ hosts: [], addresses: ['https://a.test/more', LIBRARY] });
});

test('a frame that is not sealed takes the user’s own page, and another only as it was allowed', async () => {
  const page = await openPage();
  const { workspace } = page;
  await upload(workspace, 'photo.png', new Uint8Array([137, 80, 0]));
  await upload(workspace, 'style.css', encodeText('h1 {}'));
  expect((await page.access('photo.png')).unsealed).toBe(true);
  await page.allow();
  expect((await page.access('style.css')).unsealed).toBe(false);
  await page.allow(ANY_HOST, []);
  expect(await page.access('style.css')).toEqual({ unsealed: true, network: OPEN });
  await agentWrites(workspace, 'style.css');
  expect((await page.access('style.css')).unsealed).toBe(false);
});

test('what a page loads from an open host is kept up to a limit, and crowds out no other host', async () => {
  const page = await openPage();
  await page.allow();
  await page.allow('b.test', ['https://b.test/style.css']);
  const [{ time }] = await page.consents();
  await page.load('https://closed.test/');
  await page.load(`https://a.test/${'long'.repeat(500)}`);
  for (let tile = 0; tile < MAX_ADDRESSES; tile++) await page.load(`https://a.test/${tile}`);
  await agentWrites(page.workspace, 'page.html');
  const { addresses } = (await page.access()).network;
  expect(addresses.slice(0, 3)).toEqual([LIBRARY, 'https://b.test/style.css', 'https://a.test/0']);
  expect(addresses).toHaveLength(MAX_ADDRESSES + 1);
  expect(await page.consents()).toMatchObject([{ time }, {}]);
});

test('a load that is reported late brings back no revoked consent', async () => {
  const page = await openPage();
  await page.allow();
  const known = await page.consents();
  await revokeConsents(page.workspace.volume.store, known);
  await page.load('https://a.test/late', known);
  expect(await page.consents()).toEqual([]);
});

test('a question is put down to an edit only if the edit closed something', async () => {
  const page = await openPage();
  const again = async (host: string) =>
    asksAgain((await page.access()).network, await page.consents(), [host]);
  expect(await again('a.test')).toBe(false);
  await page.allow();
  expect(await again('b.test')).toBe(false);
  await agentWrites(page.workspace, 'page.html');
  expect([await again('a.test'), await again('b.test')]).toEqual([true, true]);
  await page.allow('b.test', []);
  expect([await again('a.test'), await again('c.test')]).toEqual([true, false]);
});
