/** Real Git applies the patch of a folder, in parts of which the opening had left things out. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { transcriptOf, type ReplyItem } from '$lib/domain/conversation/transcript';
import { savePatch } from '$lib/features/changes/components/download-patch';
import { changesFromBase, changesOfReply } from '$lib/features/changes/scopes';
import { giveCheckout } from '../support/checkout';
import { startChat } from '../support/memory-app';

const { download, toast } = vi.hoisted(() => ({ download: vi.fn(), toast: vi.fn() }));
vi.mock('$lib/ui/kit/download', () => ({ download }));
vi.mock('$lib/ui/kit/toast', () => ({ toast }));
vi.mock('$lib/ui/kit/actions', () => ({ idleUntil: (job: unknown) => job }));

const PATHS = ['.github/ci.yml', '.gitignore', 'a.txt'];

async function applied(patch: Blob) {
  const folder = mkdtempSync(join(tmpdir(), 'easel-patch-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const path of PATHS) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), 'old\n');
  }
  execFileSync('git', ['apply'], { cwd: folder, input: await patch.text() });
  return PATHS.map((path) => readFileSync(join(folder, path), 'utf8'));
}

test.each([
  ['base', '.github/ci.yml, .gitignore'],
  ['reply', '.github/ci.yml'],
])('the patch of the %s applies, and the files that it lacks are named', async (scope, lacking) => {
  vi.clearAllMocks();
  const { app, session, server, say } = await startChat();
  const { workspace, conversation } = session;
  const excluded = { absence: 'excluded' } as const;
  const tree = await giveCheckout(session, {
    '.github/': excluded,
    '.gitignore': excluded,
    'a.txt': 'old\n',
  });
  const write = (path: string) => ({ name: 'write_file', arguments: { path, content: 'new\n' } });
  const edits = [{ old_text: 'old', new_text: 'new' }];
  const edit = { name: 'edit_file', arguments: { path: 'a.txt', edits } };
  server.reply({ toolCalls: [...['.github/ci.yml', 'untitled.md'].map(write), edit] }, 'Done.');
  await say('Write');
  await workspace.write('.gitignore', 'new\n', { author: 'script' });
  const reply = transcriptOf(conversation.path.value, conversation.tree).at(-1) as ReplyItem;
  const changes = await (scope === 'base' ? changesFromBase(tree) : changesOfReply(workspace, reply, []));
  expect(changes.filter(({ apart }) => !apart).map(({ path }) => path)).toEqual(['a.txt']);

  await savePatch(app.store, 'demo', changes, tree);
  expect(toast.mock.calls[0][0]).toContain(`No patch can hold ${lacking}, since`);
  await toast.mock.calls[1][1].action.onselect();
  const patches = download.mock.calls.map(([, patch]) => patch as Blob);
  expect(await patches[1].text()).toContain('untitled.md');
  for (const patch of patches) expect(await applied(patch)).toEqual(['old\n', 'old\n', 'new\n']);
});
