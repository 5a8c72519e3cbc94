/** A real Gitea with one user, whose repositories tests fill and inspect with real Git. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { runGitea, USER, type GiteaSettings } from './gitea-process';

type Content = string | Uint8Array;

/** By path. Null deletes a file. */
export type Files = Record<string, Content | { executable: Content } | { link: string } | null>;

export type Gitea = Awaited<ReturnType<typeof startGitea>>;

const GIT_ENVIRONMENT = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_TERMINAL_PROMPT: '0',
  GIT_AUTHOR_NAME: USER.name,
  GIT_AUTHOR_EMAIL: 'tester@example.test',
  GIT_COMMITTER_NAME: USER.name,
  GIT_COMMITTER_EMAIL: 'tester@example.test',
};

/** `settings` are added to those of `app.ini`, where CORS is on for every origin. */
export async function startGitea(settings: GiteaSettings = {}) {
  const { url, stop } = await runGitea(settings);
  const address = `${url}/api/v1`;
  const clones = mkdtempSync(join(tmpdir(), 'easel-clones-'));

  /** Calls the API as the user, with every right. */
  async function api<T>(method: string, path: string, body?: object): Promise<T> {
    const authorization = `Basic ${btoa(`${USER.name}:${USER.password}`)}`;
    const headers = { authorization, 'content-type': 'application/json' };
    const response = await fetch(address + path, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    expect(response.ok, `${method} ${path}: ${response.status} ${text}`).toBe(true);
    return (text ? JSON.parse(text) : undefined) as T;
  }

  async function newToken(scope: string) {
    const body = { name: scope, scopes: [scope] };
    return (await api<{ sha1: string }>('POST', `/users/${USER.name}/tokens`, body)).sha1;
  }
  const token = await newToken('write:repository');
  const readToken = await newToken('read:repository');

  let count = 0;
  /** Its branch `main` has one commit of `files`. Without them it is empty. */
  async function createRepository(files?: Files, options: { name?: string; private?: boolean } = {}) {
    const { name = `repository-${++count}` } = options;
    await api('POST', '/user/repos', { name, private: options.private, default_branch: 'main' });
    const repository = `${USER.name}/${name}`;
    const origin = `${url.replace('//', `//${USER.name}:${token}@`)}/${repository}.git`;
    const clone = (branch?: string) => cloneInto(mkdtempSync(join(clones, 'clone-')), origin, branch);

    /** Commits to a branch and pushes it. Gives the commit's id. */
    function push(changes: Files, { branch = 'main', message = 'Change files' } = {}) {
      const copy = clone(branch);
      copy.commit(changes, message);
      copy.git('push', 'origin', branch);
      return copy.git('rev-parse', 'HEAD');
    }

    if (files) {
      const first = clone();
      first.commit(files, 'Start');
      first.git('push', 'origin', 'HEAD:refs/heads/main');
      // Gitea learns of a first push a moment after Git has finished.
      const isEmpty = async () => (await api<{ empty: boolean }>('GET', `/repos/${repository}`)).empty;
      await expect.poll(isEmpty, { timeout: 30_000, intervals: [50] }).toBe(false);
    }
    const remote = { host: 'gitea' as const, address, repository };
    return { remote, url: `${url}/${repository}`, clone, push };
  }

  async function close() {
    await stop();
    rmSync(clones, { recursive: true, force: true });
  }

  /** `url` is what a user enters in Settings. `token` may write to repositories, and `readToken` only read them. */
  return { url, address, token, readToken, api, createRepository, close };
}

function cloneInto(folder: string, origin: string, branch: string | undefined) {
  const run = (...args: string[]) =>
    execFileSync('git', args, { cwd: folder, env: GIT_ENVIRONMENT, stdio: 'pipe', maxBuffer: Infinity });
  /** Gives what Git prints, without the last line end. */
  const git = (...args: string[]) =>
    run(...args)
      .toString()
      .trimEnd();
  git('clone', ...(branch ? ['--branch', branch] : []), origin, '.');

  function commit(files: Files, message = 'Change files') {
    for (const [path, file] of Object.entries(files)) {
      const place = join(folder, path);
      rmSync(place, { force: true, recursive: true });
      if (file === null) continue;
      mkdirSync(dirname(place), { recursive: true });
      if (typeof file === 'string' || file instanceof Uint8Array) writeFileSync(place, file);
      else if ('link' in file) symlinkSync(file.link, place);
      else writeFileSync(place, file.executable, { mode: 0o755 });
    }
    git('add', '--all', '--force');
    git('commit', '--allow-empty', '--message', message);
  }

  return { folder, git, commit, read: (path: string) => readFileSync(join(folder, path)) };
}
