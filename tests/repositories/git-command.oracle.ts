/** The shell's `git` against Git itself, on the same files and commits. */
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { encodeText } from '$lib/base/text';
import { MODES, type Commit } from '$lib/domain/checkout';
import { changesFromBase } from '$lib/features/changes/scopes';
import { putCheckout } from '$lib/store/documents/stored-checkout';
import { marksOf } from '$lib/ui/files/tree/marks';
import { changesOf, kindOfChange } from '$lib/workspace/checkout/changes';
import { moveBase, workingTreeOf } from '$lib/workspace/checkout/checkout';
import { answerGit } from '$lib/workspace/checkout/git/git';
import type { Session } from '$lib/workspace/session';
import { giveCheckout } from '../support/checkout';
import { openApp, openSession } from '../support/memory-app';

type Changes = Record<string, string | null>;

const lines = (count: number, word = 'line') =>
  Array.from({ length: count }, (_, at) => `    ${word} ${at}\n`).join('');

const BASE = {
  '.gitignore': '*.log\nbuild/\n',
  'README.md': '# Demo\n',
  'run.sh': '#!/bin/sh\n',
  'src/app.py': `def main():\n${lines(30)}`,
  'src/deep/util.py': 'x = 1\r\ny = 2\r\n',
  'docs/a note.txt': 'no end',
  'docs/café.txt': 'tea\n',
  'data.bin': 'a\0b',
  'long.txt': lines(300),
};
const COMMITTED = { 'src/app.py': `def main():\n${lines(31)}`, 'src/added.py': 'new\n', 'README.md': null };
const EDITED = {
  'src/app.py': `def main():\n${lines(31).replace('line 20', 'twenty')}`,
  'src/deep/util.py': 'x = 1\r\ny = 3\r\n',
  'run.sh': '#!/bin/sh\necho\n',
  'docs/a note.txt': 'still no end',
  'docs/café.txt': null,
  'data.bin': 'a\0bc',
  'long.txt': lines(120, 'row'),
  'new/inner/one.txt': '1\n',
  'new/skip.log': '1\n',
  'src/fresh file.py': '2\n',
  'build/out.js': '3\n',
  'src/[user-id]/page.js': '4\n',
};

const ENVIRONMENT = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_DATE: '2024-03-05T09:08:07+05:30',
};
const SETTINGS = ['user.name=Tester', 'user.email=tester@example.com', 'advice.statusHints=false'];

async function ask(
  { workspace }: Session,
  args: string[],
  folder = '',
  changed: Changes = {},
  columns?: number,
) {
  const contents = Object.entries(changed).map(
    ([path, text]) => [path, text === null ? null : encodeText(text)] as const,
  );
  const request = { args, cwd: join('/workspace', folder), changed: new Map(contents), columns };
  const result = await answerGit(workspace, workspace.files.value, request);
  return { ...result, stdout: Buffer.from(result.stdout).toString() };
}

/** One repository twice: on disk, and as a checkout. */
async function twins() {
  const root = mkdtempSync(join(tmpdir(), 'easel-git-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
  const git = (...args: string[]) =>
    execFileSync('git', [...settings, ...args], { cwd: root, env: ENVIRONMENT, encoding: 'utf8' });
  const onDisk = (changes: Changes) => {
    for (const [path, text] of Object.entries(changes)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      if (text === null) rmSync(join(root, path));
      else writeFileSync(join(root, path), text);
    }
  };
  const commitOnDisk = (message: string): Commit => {
    git('add', '-A');
    git('commit', '-qm', message);
    const author = { name: 'Tester', email: 'tester@example.com' };
    return { sha: git('rev-parse', 'HEAD').trim(), message, author, date: ENVIRONMENT.GIT_AUTHOR_DATE };
  };

  git('init', '-qb', 'main');
  onDisk(BASE);
  chmodSync(join(root, 'run.sh'), 0o755);
  const session = await openSession(await openApp());
  const { workspace } = session;
  const files = { ...BASE, 'run.sh': { content: BASE['run.sh'], mode: MODES.executable } };
  await giveCheckout(session, files, { commit: commitOnDisk('Start\n\nWith a body.\nOf two lines.\n') });

  async function edit(changes: Changes) {
    onDisk(changes);
    for (const [path, text] of Object.entries(changes))
      if (text === null) workspace.delete(workspace.find(path)!.id);
      else await workspace.write(path, text, { author: 'script' });
  }
  async function commit(changes: Changes) {
    await edit(changes);
    git('switch', '-qc', 'fix');
    const tree = workingTreeOf(workspace)!;
    const move = {
      kind: 'commit' as const,
      time: Date.now(),
      commit: commitOnDisk('Mend it'),
      ref: { kind: 'branch' as const, name: 'fix' },
      changes: changesOf(tree).map(({ path, before, after }) => ({
        path,
        before,
        after: after && { path, ...after },
      })),
    };
    putCheckout(tree.volume.table, moveBase(tree.checkout, move));
  }
  async function expectSame(commands: string[], changed?: Changes, columns?: number) {
    for (const command of commands) {
      const [, folder = '', words] = /^(?:(\S+)> )?(.*)$/.exec(command)!;
      const args = words.split(' ');
      const real = spawnSync('git', [...settings, ...args], {
        cwd: join(root, folder),
        env: { ...ENVIRONMENT, COLUMNS: columns?.toString() },
        encoding: 'utf8',
      });
      const { stdout, exitCode } = await ask(session, args, folder, changed, columns);
      expect.soft({ stdout, exitCode }, command).toEqual({ stdout: real.stdout, exitCode: real.status });
    }
  }
  return { root, session, git, onDisk, edit, commit, expectSame };
}

const STATUS = ['status', 'status -s', 'status -sb', 'status --porcelain', 'status -z -uall', 'status -uno'];

describe('it prints what Git prints', () => {
  test('in a clean tree, and with only new files', async () => {
    const { edit, expectSame } = await twins();
    await expectSame([...STATUS, 'diff', 'diff --quiet', 'diff --stat', 'log', 'log --oneline --decorate']);
    await edit({ 'new/one.txt': '1\n' });
    await expectSame([...STATUS, 'new> status -s', 'diff']);
  });

  test('about changes', async () => {
    const { commit, edit, expectSame } = await twins();
    await commit(COMMITTED);
    await edit(EDITED);
    await expectSame([
      ...STATUS,
      ...['status -s --ignored', 'status --ignored', 'status -s src', 'status -s new/inner', 'src> status'],
      ...[
        'src/deep> status -s',
        'src> status --porcelain',
        '-C src status -s .',
        '--no-pager diff',
        'diff HEAD',
      ],
      ...[
        'diff -U1 src',
        'diff --stat',
        'diff --numstat',
        'diff --shortstat',
        'diff --name-only',
        'diff --cached',
      ],
      ...[
        'diff --name-status',
        'diff --quiet',
        'diff --exit-code run.sh',
        'diff --stat -p run.sh',
        'diff -- *.py',
      ],
      ...['diff --name-only -- . :!src', 'diff --name-only -- src/[a-c]p?.py', 'src> diff deep ../run.sh'],
      ...['status -s -uall src/[user-id]/page.js', 'diff --name-only -- [r-a]un.sh [!a-c]ong.txt'],
      ...[
        'diff --name-only --diff-filter=d',
        'diff HEAD~1 --stat',
        'diff main..fix',
        'diff main HEAD -- src',
      ],
      ...['diff nothing', 'diff HEAD~2', 'diff -- nothing', 'diff -- ../outside', 'status --unknown'],
    ]);
  });

  test('in as many columns as COLUMNS says', async () => {
    const { commit, edit, expectSame } = await twins();
    await commit({ 'src/a/rather/long/path/to/some/module/with_a_long_name.py': lines(50) });
    await edit(EDITED);
    const commands = ['diff --stat', 'diff --stat main -- src run.sh', 'show --stat', 'diff --stat data.bin'];
    for (const columns of [1, 30, 41, 60, 100, 500]) await expectSame(commands, {}, columns);
  });

  test('about commits', async () => {
    const { commit, expectSame } = await twins();
    await commit(COMMITTED);
    await expectSame([
      ...[
        'log',
        'log -1',
        'log -n 1 -p',
        'log --oneline --decorate',
        'log --oneline --reverse',
        'log main..',
      ],
      ...['log -1 --stat', 'log -1 --oneline --name-status', 'log --pretty=short', 'log --pretty=oneline'],
      ...['log --format=%h|%an|%ae|%ad|%ai|%aI|%at|%s|%b|%D', 'log --pretty=format:%H%n%B --date=short'],
      ...[
        'log --oneline src/added.py',
        'show',
        'show --stat',
        'show --stat -p',
        'show -s main',
        'show HEAD -- src',
      ],
      ...[
        'show --format= --name-only',
        'show --format=%s --stat',
        'show HEAD:run.sh',
        'show HEAD^:README.md',
      ],
      ...['src> show HEAD:./app.py', 'show HEAD:src', 'show HEAD:nothing', 'show HEAD:data.bin'],
    ]);
  });

  test('about what the same run has just changed', async () => {
    const { onDisk, expectSame } = await twins();
    const changed = { ...EDITED, '.gitignore': 'new/\n', 'README.md': BASE['README.md'] };
    onDisk(changed);
    await expectSame(['status', 'diff'], changed);
  });
});

test('restore brings back what Git does', async () => {
  const { root, session, git, commit, edit } = await twins();
  await commit(COMMITTED);
  await edit(EDITED);
  expect(await ask(session, ['restore', 'run.sh', 'new'])).toMatchObject({
    exitCode: 1,
    restored: new Map(),
  });
  expect((await ask(session, ['restore', '--staged', '.'])).restored.size).toBe(0);
  expect([...(await ask(session, ['restore', '.'], 'src')).restored.keys()]).toEqual([
    'src/app.py',
    'src/deep/util.py',
  ]);

  const { restored } = await ask(session, ['restore', '--source=main', '.']);
  git('restore', '--source=main', '.');
  expect(restored.size).toBe(9);
  expect(restored.get('src/added.py')).toBeNull();
  for (const [path, content] of restored)
    if (content) expect(Buffer.from(content), path).toEqual(readFileSync(join(root, path)));
});

test('it says where history begins, and what to use in place of other subcommands', async () => {
  const { session, edit } = await twins();
  for (const command of ['log', 'show', 'diff HEAD~1', 'show abcdef12'])
    expect((await ask(session, command.split(' '))).stderr).toContain('History begins at the base');
  expect(await ask(session, ['commit', '-m', 'x'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('propose_commit'),
  });
  expect((await ask(session, ['checkout', '--', 'run.sh'])).stderr).toContain('git restore');
  expect((await ask(session, ['constructor'])).stderr).toContain('is not available');
  await edit({ 'new.txt': '1\n' });
  expect((await ask(session, ['diff'])).stderr).toContain('New files are untracked');
});

test('a project’s repository is in its folder, and other files are in none', async () => {
  const app = await openApp();
  const session = await openSession(app);
  expect((await ask(session, ['status'])).stderr).toContain('not a git repository');
  const { value: volume } = await app.sessions.openVolume('p');
  session.workspace.mountProject(volume);
  await giveCheckout(session, { 'a.txt': 'a\n', link: { mode: MODES.link } }, { volume });
  await session.workspace.write('own.txt', 'own', { author: 'user' });
  const changed = { 'project/a.txt': 'b\n', 'other.txt': '' };
  expect((await ask(session, ['status'])).stderr).toContain('Run cd /workspace/project first');
  expect((await ask(session, ['status', '-s'], 'project', changed)).stdout).toBe(' M a.txt\n');
  expect([...(await ask(session, ['restore', '.'], 'project', changed)).restored.keys()]).toEqual([
    'project/a.txt',
  ]);
});

test('it has a version, also where there is no repository', async () => {
  const session = await openSession(await openApp());
  for (const word of ['--version', 'version'])
    expect(await ask(session, [word])).toMatchObject({
      stdout: expect.stringMatching(/^git version \d+\.\d+\.\d+/),
      exitCode: 0,
    });
});

test('for a folder or a zip it speaks of no commit that could be made', async () => {
  const session = await openSession(await openApp());
  await giveCheckout(session, { 'a.txt': 'a\n' });
  const first = 'No branch: demo was opened as a folder or a zip.\n';
  expect((await ask(session, ['status'])).stdout).toBe(`${first}no changes, working tree clean\n`);
  expect((await ask(session, ['status'], '', { 'a.txt': 'b\n' })).stdout).toBe(
    `${first}Changes since it was opened:\n\tmodified:   a.txt\n\nDownload patch takes the changes back to the original.\n`,
  );
  expect((await ask(session, ['log'])).stderr).toContain('Easel has none of its commits');
  for (const word of ['help', 'add', 'commit', 'pull', 'branch']) {
    const { stdout, stderr } = await ask(session, [word]);
    expect(stdout + stderr).toContain('Download patch');
    expect(stdout + stderr).not.toMatch(/propose_commit|Update from branch/);
  }
});

test('a file at a path that the opening left out is new to the tree, to All changes and to git', async () => {
  const session = await openSession(await openApp());
  const excluded = { absence: 'excluded' } as const;
  const base = {
    '.editorconfig': excluded,
    '.github/': excluded,
    'run.log': excluded,
    '.gitignore': '*.log',
  };
  const tree = await giveCheckout(session, base);
  const paths = ['.editorconfig', '.github/ci.yml', 'run.log'];
  for (const path of paths) await session.workspace.write(path, 'new\n', { author: 'agent' });
  const { byPath } = await marksOf(tree);
  expect(paths.map((path) => byPath.get(path))).toEqual(['added', 'added', 'ignored']);
  expect((await ask(session, ['status', '-s', '-uall', '--ignored'])).stdout).toBe(
    '?? .editorconfig\n?? .github/ci.yml\n!! run.log\n',
  );
  const listed = await changesFromBase(tree);
  expect(listed.map((each) => [each.path, kindOfChange(each), !!each.apart])).toEqual(
    paths.map((path) => [path, 'added', true]),
  );
});
