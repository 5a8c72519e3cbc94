/** Real Git judges the patches: it applies them, and it prints the same for plain edits. */
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import type { Bytes } from '$lib/base/bytes';
import { encodeText, splitLines } from '$lib/base/text';
import { MODES } from '$lib/domain/checkout';
import { patchOf } from '$lib/workspace/checkout/diff/diff';
import type { PatchFile, PatchSide } from '$lib/workspace/checkout/diff/git-format';
import { stubWorkers } from '../support/workers';

stubWorkers();

const SEED = Number(process.env.PATCH_SEED ?? 1);

/** A repository with a Git tree for each side of the files. Its folder holds the side before. */
function repositoryOf(files: PatchFile[]) {
  const folder = mkdtempSync(join(tmpdir(), 'easel-patch-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const git = (args: string[], input?: Bytes): string =>
    execFileSync('git', args, { cwd: folder, env, input, encoding: 'latin1', maxBuffer: 2 ** 28 });
  const tree = (): string => git(['add', '-A']) + git(['write-tree']).trim();
  const fill = (side: 'before' | 'after'): string => {
    for (const name of readdirSync(folder))
      if (name !== '.git') rmSync(join(folder, name), { recursive: true });
    for (const { path, [side]: file } of files) {
      if (!file) continue;
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), file.content);
      chmodSync(join(folder, path), file.mode === MODES.executable ? 0o755 : 0o644);
    }
    return tree();
  };
  git(['init', '-q']);
  const [after, before] = [fill('after'), fill('before')];
  const diff = (...options: string[]): string => git(['diff', '--no-renames', ...options, before, after]);
  return { git, tree, diff, before, after };
}

const latin1 = (text: string): Bytes => new Uint8Array(Buffer.from(text, 'latin1'));
const printed = (patch: Bytes): string => Buffer.from(patch).toString('latin1');
const plain = (text: string): PatchSide => ({ content: encodeText(text), mode: MODES.file });
const sorted = (files: PatchFile[]): PatchFile[] =>
  files.toSorted((a, b) => Buffer.compare(Buffer.from(a.path), Buffer.from(b.path)));

const NAMES = [
  'a.txt',
  'with space.txt',
  'say "hi"',
  "it's",
  'café/naïve ☃.md',
  '日本語',
  'a b/c d',
  '-dash',
  'b/a',
];
const PIECES = [
  'one',
  'two',
  '',
  ' ',
  '\t',
  'caf\xe9',
  'caf\xc3\xa9',
  '\x85\x9f',
  '--- a/x',
  '@@ -1 +1 @@',
  '\\',
];

const line = fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom('\n', '\n', '\n', '\r\n', '\r', ''));
const text = fc
  .tuple(fc.constantFrom('', '', '\xef\xbb\xbf'), fc.array(line, { maxLength: 40, size: 'max' }))
  .map(([mark, lines]) => latin1(mark + lines.flat().join('')));
const content = fc.oneof(
  { arbitrary: text, weight: 6 },
  { arbitrary: fc.constant(new Uint8Array()), weight: 1 },
  {
    arbitrary: fc.uint8Array({ maxLength: 300, size: 'max' }).map((bytes) => Uint8Array.of(0, ...bytes)),
    weight: 2,
  },
  { arbitrary: text.map((end) => Uint8Array.of(...latin1('x\n'.repeat(4001)), 0, ...end)), weight: 1 },
);
const side = fc.record({ content, mode: fc.constantFrom(MODES.file, MODES.file, MODES.executable) });
const anyChange = fc
  .tuple(fc.constantFrom(...NAMES), side, side, fc.nat(6))
  .map(([path, before, after, kind]): PatchFile[] => {
    const inside = `${path}/inside`;
    const kinds = [
      [{ path, before }],
      [{ path, after }],
      [{ path, before, after: { ...before, mode: after.mode } }],
      [
        { path, before },
        { path: inside, after },
      ],
      [
        { path, after },
        { path: inside, before },
      ],
    ];
    return kinds[kind] ?? [{ path, before, after }];
  });

function sampleChanges(count: number): PatchFile[] {
  const changes = fc.sample(anyChange, { seed: SEED, numRuns: count });
  return sorted(
    changes.flatMap((files, at) => files.map((file) => ({ ...file, path: `${at}/${file.path}` }))),
  );
}

test.each([3, 1])(
  'git apply gives exactly the bytes and modes, with %i lines of context',
  async (context) => {
    const files = sampleChanges(500);
    const { git, tree, before, after } = repositoryOf(files);
    const patch = await patchOf(files, { binary: true, context });
    git(['apply', '--whitespace=nowarn'], patch);
    expect(tree()).toBe(after);
    git(['apply', '--whitespace=nowarn', '--reverse'], patch);
    expect(tree()).toBe(before);
  },
);

test('names, modes, empty files and binary files are printed as Git prints them', async () => {
  const files = sampleChanges(300);
  const withoutHunks = (patch: string): string => patch.replace(/^@@ [^]*?\n(?=diff --git |$(?![^]))/gm, '');
  expect(withoutHunks(printed(await patchOf(files)))).toBe(withoutHunks(repositoryOf(files).diff()));
});

/** Easel's own source, with lines and passages added, removed, reworded, copied and moved. */
function editedSources(): PatchFile[] {
  const paths = ['docs', 'src/lib/workspace/files', 'src/lib/ui/kit'].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /\.(md|ts|svelte)$/.test(name))
      .map((name) => join(folder, name)),
  );
  const edit = fc.tuple(fc.nat(4), fc.nat(), fc.nat(), fc.integer({ min: 1, max: 12 }));
  const plans = fc.sample(fc.array(edit, { minLength: 1, maxLength: 6 }), {
    seed: SEED,
    numRuns: 600,
    unbiased: true,
  });
  return plans.map((edits, index) => {
    const source = readFileSync(paths[index % paths.length] as string, 'utf8');
    const lines = splitLines(source);
    for (const [kind, here, there, length] of edits) {
      const [at, from] = [here % (lines.length + 1), there % (lines.length + 1)];
      if (kind === 0) lines.splice(at, length);
      else if (kind === 1) lines.splice(at, 0, ...lines.slice(from, from + length));
      else if (kind === 2) lines.splice(at, 0, ...lines.splice(from, length));
      else if (kind === 3)
        lines.splice(at, 0, ...lines.slice(at, at + length).map((old) => old.replace(/\w+/, 'new')));
      else lines.splice(at, length, ...lines.slice(at, at + length).map((old) => old.replace(/\w+/, 'é')));
    }
    return { path: `${index}`, before: plain(source), after: plain(lines.join('')) };
  });
}

test('git apply takes edits that can be read in several ways', async () => {
  const files = editedSources();
  const { git, tree, after } = repositoryOf(files);
  git(['apply', '--whitespace=nowarn'], await patchOf(files));
  expect(tree()).toBe(after);
});

/** Edits that have one shortest diff, since no line is there twice and none has moved. */
function plainEdits(): PatchFile[] {
  const fates = fc.array(fc.nat(24), { minLength: 1, maxLength: 120, size: 'max' });
  const starts = ['  ', '\t', 'def ', '# ', '$', `class ${'é'.repeat(40)}`, '  '];
  return fc.sample(fates, { seed: SEED, numRuns: 300, unbiased: true }).map((plan, index) => {
    const old = plan.map((_, at) => `${starts[(at * index) % starts.length]}line ${at} \n`);
    const now = old.map((line, at) => ['', `new ${at}\n`, `${line}more ${at}\n`][plan[at] as number] ?? line);
    return { path: `${index}`, before: plain(old.join('')), after: plain(now.join('')) };
  });
}

test.each([3, 0, 10])('plain edits read as in git diff -U%i', async (context) => {
  const files = sorted(plainEdits());
  const byFile = (patch: string): string[] => patch.split(/^(?=diff --git )/m);
  const theirs = byFile(repositoryOf(files).diff(`-U${context}`));
  const ours = byFile(printed(await patchOf(files, { context })));
  expect(ours.length).toBe(theirs.length);
  for (const [at, patch] of ours.entries()) expect(patch).toBe(theirs[at]);
});

test('large files that have little order in common still give a true patch', async () => {
  const shuffled = (seed: number, kinds: number): PatchSide =>
    plain(`${fc.sample(fc.nat(kinds), { seed, numRuns: 30_000, unbiased: true }).join('\n')}\n`);
  const files = [2, 50, 20_000].map((kinds) => ({
    path: `${kinds}.txt`,
    before: shuffled(SEED, kinds),
    after: shuffled(SEED + 1, kinds),
  }));
  const { git, tree, after } = repositoryOf(files);
  git(['apply'], await patchOf(files));
  expect(tree()).toBe(after);
});
