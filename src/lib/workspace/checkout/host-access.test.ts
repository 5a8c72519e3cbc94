import { expect, test, vi } from 'vitest';
import { giveCheckout } from '../../../../tests/support/checkout';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { workingTreeOf } from './checkout';
import {
  findRemote,
  hostFor,
  readGiteaServers,
  removeGiteaServer,
  saveGiteaServer,
  saveGitHubAccess,
} from './host-access';

const GITHUB = 'https://api.github.com';
const GITEA = 'https://git.test/api/v1';
const NESTED = 'https://git.test/team/api/v1';

async function storeWithServers() {
  const { store } = await openApp();
  await saveGiteaServer(store, { address: ' https://GIT.test/ ', token: 'gitea-token' });
  await saveGiteaServer(store, { address: NESTED });
  return store;
}

test('finds the repository and the ref in what people paste', async () => {
  const store = await storeWithServers();
  for (const [text, address, ref] of [
    [' acme/app.js ', GITHUB],
    ['github.com/acme/app.js', GITHUB],
    ['https://www.github.com/acme/app.js.git/', GITHUB],
    ['git@github.com:acme/app.js.git', GITHUB],
    ['https://github.com/acme/app.js/tree/fix/%231?tab=readme#top', GITHUB, 'fix/#1'],
    ['https://github.com/acme/app.js/releases/tag/v1', GITHUB, 'v1'],
    ['https://github.com/acme/app.js/issues/3', GITHUB],
    ['https://me:secret@git.test/acme/app.js.git', GITEA],
    ['ssh://git@git.test:2222/acme/app.js.git', GITEA],
    ['git.test/acme/app.js/src/branch/dev', GITEA, 'dev'],
    ['https://git.test/team/acme/app.js/commit/abc123', NESTED, 'abc123'],
  ]) {
    const found = await findRemote(store, text);
    expect([found.remote.address, found.remote.repository, found.ref], text).toEqual([
      address,
      'acme/app.js',
      ref,
    ]);
  }
  expect((await findRemote(store, 'acme/app', GITEA)).remote.address).toBe(GITEA);
  for (const text of ['', 'app', 'acme/..', '../app', 'https://github.com/acme', 'file:///acme/app'])
    await expect(findRemote(store, text), text).rejects.toThrow('not a repository');
  await expect(findRemote(store, 'https://git.test.other.test/acme/app')).rejects.toThrow('not a saved host');
});

test('with GitHub Enterprise saved, an address on github.com still means github.com', async () => {
  const { store } = await openApp();
  const address = 'https://code.test/api/v3';
  await saveGitHubAccess(store, { address });
  const texts = ['acme/app', 'https://code.test/acme/app', 'https://github.com/acme/app'];
  const found = await Promise.all(texts.map((text) => findRemote(store, text)));
  expect(found.map(({ remote }) => remote.address)).toEqual([address, address, GITHUB]);
});

test('calls only saved hosts, each with its own token, and says what Gitea needs if it does not answer', async () => {
  const store = await storeWithServers();
  await saveGitHubAccess(store, { address: 'https://code.test/api/v3', token: 'enterprise-token' });
  const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new TypeError('Failed to fetch'));
  async function tokenSentTo(host: 'github' | 'gitea', address: string) {
    const failure = host === 'gitea' ? '[cors], set ENABLED = true and ALLOW_DOMAIN' : 'could not be reached';
    await expect((await hostFor(store, { host, address, repository: 'acme/app' })).info()).rejects.toThrow(
      failure,
    );
    return new Headers(fetch.mock.lastCall?.[1]?.headers).get('authorization');
  }
  expect(await tokenSentTo('gitea', GITEA)).toBe('Bearer gitea-token');
  expect(await tokenSentTo('gitea', NESTED)).toBeNull();
  expect(await tokenSentTo('github', GITHUB)).toBeNull();
  fetch.mockRestore();

  await expect(hostFor(store, { host: 'gitea', address: GITEA, repository: '../user' })).rejects.toThrow(
    'not the name',
  );
  await expect(hostFor(store, { host: 'github', address: GITEA, repository: 'a/b' })).rejects.toThrow(
    'not saved',
  );
  await removeGiteaServer(store, GITEA);
  await expect(hostFor(store, { host: 'gitea', address: GITEA, repository: 'a/b' })).rejects.toThrow(
    'not saved',
  );
});

test('a server is saved once, and keeps its token until it gets another', async () => {
  const store = await storeWithServers();
  await saveGiteaServer(store, { address: 'https://git.test' });
  await saveGiteaServer(store, { address: 'https://git.test/team', token: 'second' });
  for (const address of ['', 'git.test', 'https://me:secret@git.test'])
    await expect(saveGiteaServer(store, { address })).rejects.toThrow('Give the');
  await expect(saveGiteaServer(store, { address: GITEA, token: 'two words' })).rejects.toThrow('no spaces');
  expect(await readGiteaServers(store)).toEqual([
    { address: GITEA, token: 'gitea-token' },
    { address: NESTED, token: 'second' },
  ]);
});

test('a stored checkout cannot show one repository’s name and lead to another', async () => {
  const session = await openSession(await openApp());
  const remote = { host: 'gitea', address: GITEA, repository: 'other/app' } as const;
  await giveCheckout(session, { a: '' }, { name: 'acme/app', remote });
  expect(workingTreeOf(session.workspace)?.checkout.name).toBe('other/app');
});
