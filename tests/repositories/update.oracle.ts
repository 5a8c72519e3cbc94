/** Update from branch against `git merge`, on seeded edits of both sides. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { openApp, openSession } from '../support/memory-app';
import { onMovingBranch } from '../support/servers/moving-branch';

const SEED = Number(process.env.UPDATE_SEED ?? 19);
const FILES = 600;
const LINES = 12;

type Texts = Record<string, string | undefined>;

const edit = fc.record({ at: fc.nat(LINES), removed: fc.nat(2), added: fc.nat(2), shared: fc.boolean() });
/** Null deletes the file. */
const edits = fc.option(fc.array(edit, { maxLength: 2 }), { freq: 8 });
const story = fc.record({
  ours: edits,
  theirs: edits,
  isNew: fc.nat(7).map((lot) => lot === 0),
  extension: fc.constantFrom('py', 'md'),
  end: fc.constantFrom('\n', '\r\n'),
  mark: fc.constantFrom('', '\uFEFF'),
});
const stories = fc
  .sample(story, { seed: SEED, numRuns: FILES })
  .map((each, at) => ({ ...each, path: `${at}.${each.extension}` }));

/** Each line is unique, unless both sides add it, so there is one right way to line the texts up. */
function textsOf(side?: 'ours' | 'theirs'): Texts {
  const files = stories.map(({ path, isNew, end, mark, ...sides }) => {
    const changes = side ? sides[side] : [];
    const lines = Array.from({ length: isNew ? 0 : LINES }, (_, at) => `line${at}`);
    changes?.forEach(({ at, removed, added, shared }, turn) => {
      const line = (_: unknown, count: number) => `${shared ? 'both' : side}${at}x${turn}x${count}`;
      lines.splice(at, removed, ...Array.from({ length: added }, line));
    });
    return [path, changes && lines.length > 0 ? [`${mark}# ${path}`, ...lines, ''].join(end) : undefined];
  });
  return Object.fromEntries(files);
}

function mergeWithGit(base: Texts, ours: Texts, theirs: Texts) {
  const cwd = mkdtempSync(join(tmpdir(), 'easel-merge-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const identity = ['-c', 'user.name=Tester', '-c', 'user.email=tester@example.test'];
  const git = (...args: string[]) => spawnSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8' });
  function commit(texts: Texts) {
    for (const [path, text] of Object.entries(texts))
      if (text) writeFileSync(join(cwd, path), text);
      else rmSync(join(cwd, path), { force: true });
    git('add', '--all');
    expect(git('commit', '-m', 'Change files').status).toBe(0);
  }
  git('init', '-b', 'theirs');
  commit(base);
  commit(theirs);
  git('checkout', '-b', 'ours', 'HEAD^');
  commit(ours);
  git('merge', '--strategy=recursive', '-Xno-renames', '--no-edit', 'theirs');
  return {
    clashes: git('diff', '--name-only', '--diff-filter=U').stdout.split('\n'),
    read: (path: string) => (existsSync(join(cwd, path)) ? readFileSync(join(cwd, path), 'utf8') : undefined),
  };
}

function writesFrom(base: Texts, texts: Texts) {
  const changed = Object.entries(texts).filter(([path, text]) => base[path] !== text);
  return Object.fromEntries(changed.map(([path, text]) => [path, text ?? null]));
}

/** The lines of one text that another lacks. */
function only(text: string | undefined, other: string | undefined) {
  return text?.split('\n').filter((line) => line && !other?.split('\n').includes(line)) ?? [];
}

test('merges what Git merges to the same bytes, and otherwise loses no line unnoticed', async () => {
  const [base, ours, theirs] = [textsOf(), textsOf('ours'), textsOf('theirs')];
  const branch = await onMovingBranch(await openSession(await openApp()), writesFrom({}, base));
  await branch.edit(writesFrom(base, ours));
  await branch.push(writesFrom(base, theirs));
  const { move, merged } = (await branch.update())!;
  const [git, now, warned] = [
    mergeWithGit(base, ours, theirs),
    await branch.texts(),
    await branch.warnings(),
  ];
  const clashes = move.changes.filter(({ clash }) => clash).map(({ path }) => path);

  for (const { path } of stories) {
    const about = JSON.stringify({
      base: base[path],
      ours: ours[path],
      theirs: theirs[path],
      now: now[path],
    });
    const clashed = clashes.includes(path);
    // Git also refuses changes that only touch each other, which Easel joins.
    if (!git.clashes.includes(path)) expect([now[path], clashed], about).toEqual([git.read(path), false]);
    expect(Boolean(warned[path]), about).toBe(clashed);
    for (const side of clashed ? [ours] : [ours, theirs]) {
      expect(only(only(side[path], base[path]).join('\n'), now[path]), about).toEqual([]);
      const removed = only(base[path], side[path]);
      expect(only(removed.join('\n'), now[path]), about).toEqual(removed);
    }
  }
  expect(Math.min(merged.size, clashes.length)).toBeGreaterThan(50);
});
