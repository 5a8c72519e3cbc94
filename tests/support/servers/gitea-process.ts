/** Runs the real Gitea on loopback, in a temporary folder. It is set up to contact no other host. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { findProgram, GITEA } from '../../../scripts/conda.js';
import { freePorts } from './free-ports';

/** Gitea must not run as root, so there it runs as the user `nobody`. */
const ACCOUNT = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

export const USER = { name: 'tester', password: 'easel-test-password' };

/** The sections of `app.ini`. */
export type GiteaSettings = Record<string, Record<string, string | number | boolean>>;

function usualSettings(folder: string, port: number): GiteaSettings {
  return {
    server: {
      HTTP_ADDR: '127.0.0.1',
      HTTP_PORT: port,
      ROOT_URL: `http://127.0.0.1:${port}/`,
      OFFLINE_MODE: true,
      DISABLE_SSH: true,
      LFS_START_SERVER: true,
    },
    database: { DB_TYPE: 'sqlite3', PATH: join(folder, 'gitea.db'), SQLITE_JOURNAL_MODE: 'WAL' },
    security: { INSTALL_LOCK: true, PASSWORD_HASH_ALGO: 'pbkdf2_v1', DISABLE_WEBHOOKS: true },
    cors: { ENABLED: true, ALLOW_DOMAIN: '*' },
    cron: { ENABLED: false },
    'cron.update_checker': { ENABLED: false },
    picture: { DISABLE_GRAVATAR: true, ENABLE_FEDERATED_AVATAR: false },
    repository: { DISABLE_MIGRATIONS: true },
    actions: { ENABLED: false },
    oauth2: { ENABLED: false },
    indexer: { ISSUE_INDEXER_TYPE: 'db' },
    log: { LEVEL: 'Error' },
  };
}

function iniOf(usual: GiteaSettings, changes: GiteaSettings) {
  return Object.keys({ ...usual, ...changes })
    .flatMap((section) => [
      `[${section}]`,
      ...Object.entries({ ...usual[section], ...changes[section] }).map(
        ([key, value]) => `${key} = ${value}`,
      ),
    ])
    .join('\n');
}

export async function runGitea(settings: GiteaSettings) {
  const installed = findProgram(GITEA);
  if (!installed)
    throw new Error('This needs Gitea. `npm run test:repositories` installs it, or says how to.');
  const folder = mkdtempSync(join(tmpdir(), 'easel-gitea-'));
  const [port] = await freePorts(1);
  const config = join(folder, 'app.ini');
  writeFileSync(config, iniOf(usualSettings(folder, port), settings));
  // Root's own folders may be closed to other users.
  const program = ACCOUNT ? join(folder, 'gitea') : installed;
  if (ACCOUNT) {
    copyFileSync(installed, program);
    for (const path of [folder, config]) chownSync(path, ACCOUNT.uid, ACCOUNT.gid);
  }
  const options = { ...ACCOUNT, cwd: folder, env: { PATH: process.env.PATH, HOME: folder, USER: 'gitea' } };
  const place = ['--work-path', folder, '--config', config];

  const server = spawn(program, [...place, 'web'], options);
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (data) => (log += data));
  const hasEnded = () => server.exitCode !== null || server.signalCode !== null;
  const url = `http://127.0.0.1:${port}`;

  async function stop() {
    if (!hasEnded()) await Promise.all([once(server, 'exit'), server.kill('SIGKILL')]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  function addUser(name: string) {
    const account = ['--username', name, '--password', USER.password, '--email', `${name}@example.test`];
    const command = ['admin', 'user', 'create', ...account, '--must-change-password=false'];
    execFileSync(program, [...place, ...command], options);
  }

  try {
    await expect(async () => hasEnded() || (await fetch(`${url}/api/healthz`))).toPass({
      timeout: 90_000,
      intervals: [100],
    });
    if (hasEnded()) throw new Error(`Gitea has ended:\n${log}`);
    addUser(USER.name);
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, stop };
}
