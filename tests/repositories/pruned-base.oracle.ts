/** Diffs, patches and reverts of files whose base has been deleted from this device. */
import { expect, onTestFinished, test } from 'vitest';
import { compareFile } from '$lib/features/changes/comparison';
import { buildPatch } from '$lib/features/changes/patch';
import { revert } from '$lib/features/changes/revert';
import { changesFromBase } from '$lib/features/changes/scopes';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { toByteText } from '$lib/workspace/checkout/diff/byte-text';
import { saveGitHubAccess } from '$lib/workspace/checkout/host-access';
import { addCheckout } from '$lib/workspace/checkout/open/add-checkout';
import { fetchCheckout } from '$lib/workspace/checkout/open/fetch-checkout';
import { eraseFiles, prune } from '$lib/workspace/files/prune';
import { openApp, openSession } from '../support/memory-app';
import { agentEdits } from '../support/reviewing';
import { startGitHub } from '../support/servers/github-server';

test('a pruned or erased file of the base is fetched from the host again', async () => {
  const app = await openApp();
  const { workspace } = await openSession(app);
  const github = await startGitHub({ 'a.txt': 'one\r\ntwo\r\n', 'b.txt': 'gone\n' });
  onTestFinished(() => github.close());
  await saveGitHubAccess(app.store, { address: github.url, token: '' });
  const remote = { host: 'github' as const, address: github.url, repository: 'acme/app' };
  await addCheckout(workspace.volume, await fetchCheckout(app.store, remote, undefined));
  await prune(workspace, (await agentEdits(workspace, 'a.txt', (text) => text.replace('two', '2'))).id);
  await eraseFiles(workspace.volume, [workspace.delete(workspace.find('b.txt')!.id).id]);

  const tree = workingTreeOf(workspace)!;
  const changes = await changesFromBase(tree);
  const shown = await Promise.all(changes.map((change) => compareFile(app.store.blobs, change)));
  expect(shown.map(({ before }) => toByteText(before))).toEqual(['one\r\ntwo\r\n', 'gone\n']);
  const { patch } = await buildPatch(app.store, changes, { tree });
  expect(toByteText(patch)).toMatch(/-two\r\n\+2\r\n[^]*-gone\n$/);

  for (const change of changes) await revert(workspace, change);
  await app.store.saved();
  expect(await changesFromBase(tree)).toEqual([]);
  expect(await workspace.readText(workspace.find('a.txt')!.id)).toBe('one\r\ntwo\r\n');
});
