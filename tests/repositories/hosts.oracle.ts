/** Commits and updates from a workspace, on the GitHub test server and a real Gitea, with Git as the judge. */
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { headOf, type Remote } from '$lib/domain/checkout';
import { candidatesOf } from '$lib/features/commits/candidates';
import { openPullRequest } from '$lib/features/commits/pull-request';
import { pushCommit } from '$lib/features/commits/push';
import { applyUpdate } from '$lib/features/commits/update/apply-update';
import { fetchUpdate } from '$lib/features/commits/update/fetch-update';
import { changesOf } from '$lib/workspace/checkout/changes';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import {
  hostFor,
  removeGiteaServer,
  saveGiteaServer,
  saveGitHubAccess,
} from '$lib/workspace/checkout/host-access';
import { addCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { fetchCheckout } from '$lib/workspace/checkout/open/fetch-checkout';
import type { Session } from '$lib/workspace/session';
import { openApp, openSession } from '../support/memory-app';
import { startGitea, type Gitea } from '../support/servers/gitea-server';
import { startGitHub } from '../support/servers/github-server';

/** Null deletes a file. */
type Texts = Record<string, string | null>;

interface Repository {
  remote: Remote;
  /** Saves the host on a device, with a token that may write or without any. */
  save(app: App, withToken: boolean): Promise<unknown>;
  push(files: Texts, branch?: string): string;
  git(...args: string[]): string;
}

let gitea: Gitea;
beforeAll(async () => void (gitea = await startGitea()));
afterAll(() => gitea.close());
afterEach(() => void vi.restoreAllMocks());

async function onGitHub(files: Texts): Promise<Repository> {
  const token = 'github-token';
  const { url: address, repository, close } = await startGitHub(files, { token });
  onTestFinished(close);
  return {
    remote: { host: 'github', address, repository: 'acme/app' },
    save: ({ store }, withToken) => saveGitHubAccess(store, { address, token: withToken ? token : '' }),
    push: (changes, branch) => repository.push(changes, { branch }),
    git: (...args) => repository.git(...args),
  };
}

async function onGitea(files: Texts): Promise<Repository> {
  const { remote, push, clone } = await gitea.createRepository(files, { private: true });
  return {
    remote,
    async save({ store }, withToken) {
      await removeGiteaServer(store, gitea.address);
      await saveGiteaServer(store, { address: gitea.address, token: withToken ? gitea.token : '' });
    },
    push: (changes, branch) => push(changes, { branch }),
    git: (...args) => clone('work').git(...args),
  };
}

function tabOf(app: App, { workspace }: Session) {
  const tree = () => workingTreeOf(workspace)!;
  const head = () => headOf(tree().checkout);
  const host = () => hostFor(app.store, tree().checkout.remote!);
  const fetched = async () => fetchUpdate(tree(), await host(), head().ref!.name);
  return {
    tree,
    head,
    host,
    fetched,
    update: async () => applyUpdate(tree().volume, (await fetched())!),
    changed: () => changesOf(tree()).map(({ path }) => path),
    read: (path: string) => workspace.readText(workspace.find(path)!.id),
    async edit(files: Texts) {
      for (const [path, text] of Object.entries(files))
        if (text === null) workspace.delete(workspace.find(path)!.id);
        else await workspace.write(path, text, { author: 'user' });
    },
    async commit() {
      const request = { parent: head().commit?.sha, branch: 'work', message: 'Change it' };
      return pushCommit(tree().volume, await host(), { ...request, files: await candidatesOf(tree()) });
    },
  };
}

async function open(repository: Repository, project?: string) {
  const app = await openApp();
  if (project) app.settings.projects.put({ id: project, name: 'Demo', createdAt: 0 });
  const session = await openSession(app);
  const volume = project ? (await app.sessions.openVolume(project)).value : session.workspace.volume;
  session.conversation.meta.update({ title: 'Named', project });
  await repository.save(app, true);
  await addCheckout(volume, await fetchCheckout(app.store, repository.remote, undefined));
  await vi.waitUntil(() => workingTreeOf(session.workspace));
  async function otherTab() {
    await app.store.saved();
    const other = await openApp(app.store.db.name);
    return tabOf(other, await openSession(other, session.id));
  }
  return { app, otherTab, ...tabOf(app, session) };
}

/** Stands between the client and the host for the request that moves the branch. */
function atPush(handle: (send: () => Promise<Response>) => Promise<Response>) {
  const real = fetch;
  vi.spyOn(globalThis, 'fetch').mockImplementation((url, init) =>
    /\/(diffpatch$|git\/refs)/.test(url as string) ? handle(() => real(url, init)) : real(url, init),
  );
}

describe.each([
  ['GitHub', onGitHub],
  ['Gitea', onGitea],
])('%s', (_, create) => {
  test('two tabs that update a project at once merge once, and the commit follows the branch', async () => {
    const repository = await create({ 'a.py': 'a\nb\nc\nd\n', 'gone.py': 'g\n' });
    const here = await open(repository, 'p');
    await here.edit({ 'project/a.py': 'A\nb\nc\nd\n' });
    const theirs = repository.push({ 'a.py': 'a\nb\nc\nd\ne\n', 'gone.py': null, 'new.py': 'n\n' });
    const there = await here.otherTab();

    const [ours, others] = await Promise.all([here.fetched(), there.fetched()]);
    const results = await Promise.allSettled([
      applyUpdate(here.tree().volume, ours!),
      applyUpdate(there.tree().volume, others!),
    ]);
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
    for (const tab of [here, there]) {
      expect(await tab.read('project/a.py')).toBe('A\nb\nc\nd\ne\n');
      expect(await tab.read('project/new.py')).toBe('n\n');
      expect(tab.changed()).toEqual(['a.py']);
    }
    await there.commit();
    expect(repository.git('diff', '--numstat', theirs, 'work')).toBe('1\t1\ta.py');
  });

  test('a commit may delete every file, and work goes on from there', async () => {
    const repository = await create({ a: '1\n', 'lib/b': '2\n' });
    const { edit, commit, update, changed, app } = await open(repository);
    await edit({ a: null, 'lib/b': null });
    await commit();
    expect(repository.git('ls-tree', '-r', 'work')).toBe('');
    expect((await fetchCheckout(app.store, repository.remote, 'work')).checkout.files).toEqual([]);

    await edit({ lib: 'a file\n' });
    await commit();
    await edit({ lib: null, 'lib/inner': 'in a folder\n' });
    await commit();
    expect(repository.git('ls-tree', '-r', '--name-only', 'work')).toBe('lib/inner');
    repository.push({ 'lib/inner': null }, 'work');
    await update();
    expect(changed()).toEqual([]);
  });

  test('attributes that convert line ends or name a filter change no byte', async () => {
    const attributes =
      '* text=auto eol=lf ident whitespace=trailing-space\n*.bat eol=crlf\n*.x filter=tidy\n';
    const repository = await create({ '.gitattributes': attributes, 'a.txt': 'a\n' });
    const { edit, commit } = await open(repository);
    await edit({ 'a.txt': 'a \r\n$Id: 1 $\r\n\n', 'new.bat': 'b\r\n', 'new.x': 'x\n' });
    const { changes } = await commit();
    expect(changes).toHaveLength(3);
    for (const { path, after } of changes)
      expect(repository.git('rev-parse', `work:${path}`)).toBe(after?.sha);
  });

  test('after a push in the instant of a commit, the base is true and an update loses nothing', async () => {
    const repository = await create({ a: '1\n', b: '1\n' });
    const { edit, commit, update, head, read } = await open(repository);
    await edit({ a: '2\n' });
    const first = await commit();
    await edit({ a: '3\n' });
    atPush((send) => (repository.push({ b: 'theirs\n' }, 'work'), send()));
    await expect(commit()).rejects.toThrow('Update from branch');
    vi.restoreAllMocks();
    expect(head().commit).toEqual(first.commit);

    expect((await update()).move.changes.filter(({ clash }) => clash)).toEqual([]);
    expect(head().commit?.sha).toBe(repository.git('rev-parse', 'work'));
    expect([await read('a'), await read('b')]).toEqual(['3\n', 'theirs\n']);
  });

  test('a commit whose answer is lost is found, though someone has pushed on top of it', async () => {
    const repository = await create({ a: '1\n', b: '1\n' });
    const { edit, commit, head } = await open(repository);
    await edit({ a: '2\n' });
    atPush(async (send) => {
      await send();
      repository.push({ b: 'theirs\n' }, 'work');
      throw new TypeError('Failed to fetch');
    });
    await commit();
    expect(head().commit?.sha).toBe(repository.git('rev-parse', 'work^'));
  });

  test('a device that cannot see the repository is not told that the branch is gone', async () => {
    const repository = await create({ a: '1\n' });
    const { app, fetched } = await open(repository);
    await repository.save(app, false);
    await expect(fetched()).rejects.toThrow('A private repository needs a token');
  });
});

test('a repository that was renamed on Gitea takes a commit and a pull request', async () => {
  const repository = await onGitea({ a: '1\n' });
  const { edit, commit, tree, host } = await open(repository);
  await gitea.api('PATCH', `/repos/${repository.remote.repository}`, { name: 'renamed' });
  await edit({ a: '2\n' });
  expect((await commit()).commit?.sha).toBe(repository.git('rev-parse', 'work'));
  const request = { branch: 'work', target: 'main', title: 'Change it', body: '' };
  expect((await openPullRequest(tree().volume, await host(), request)).url).toContain('/renamed/pulls/1');
});
