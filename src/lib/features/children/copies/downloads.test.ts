import { describe, expect, test, vi } from 'vitest';
import { changesOf, kindOfChange } from '$lib/workspace/checkout/changes';
import { obtainFile } from '$lib/workspace/checkout/download/lookup';
import { giveCheckout } from '../../../../../tests/support/checkout';
import { openApp, openSession } from '../../../../../tests/support/memory-app';
import { applyChanges } from './apply';
import { childDifferences, copyWorkspace } from './changes';

vi.mock('$lib/workspace/checkout/host-access', () => ({
  hostFor: async () => ({ read: async () => Uint8Array.of(0, 1) }),
}));

const REMOTE = { host: 'gitea', address: 'http://127.0.0.1:9/api/v1', repository: 'o/r' } as const;
const PICTURE = { content: Uint8Array.of(0, 1), absence: 'binary' } as const;

describe.each(['conversation', 'project'])('in a %s’s repository', (owner) => {
  async function family() {
    const app = await openApp();
    const [parent, child] = await Promise.all([openSession(app), openSession(app)]);
    const volume = owner === 'project' ? (await app.sessions.openVolume('p')).value : undefined;
    parent.workspace.mountProject(volume);
    const tree = await giveCheckout(
      parent,
      { 'logo.png': PICTURE, 'seen.png': PICTURE },
      { remote: REMOTE, volume },
    );
    child.conversation.meta.update({ files: { workspace: 'isolated' } });
    await copyWorkspace(parent.workspace, child);
    await obtainFile(child.workspace, 'seen.png');
    return {
      parent: parent.workspace,
      prefix: tree.prefix,
      copy: child.workspace,
      apply: () => applyChanges(child, parent.workspace),
      offered: async () => (await childDifferences(child, parent.workspace)).map(({ path }) => path),
      status: () => changesOf(tree).map((change) => `${kindOfChange(change)} ${change.path}`),
    };
  }

  test.each([
    ['deletion', (copy, id) => copy.delete(id), ['deleted logo.png']],
    ['move', (copy, id) => copy.rename(id, 'new.png'), ['deleted logo.png', 'added new.png']],
    ['change', (copy) => copy.write('logo.png', Uint8Array.of(0), { author: 'agent' }), ['changed logo.png']],
  ])(
    'the %s of a file that the parent has not downloaded is applied once, and again after Undo',
    async (_, act, result) => {
      const { parent, copy, apply, offered, status } = await family();
      const { id } = (await obtainFile(copy, 'logo.png'))!;
      expect(await offered()).toEqual([]);
      await act(copy, id);
      const { changes, conflicts } = await apply();
      expect([conflicts, status(), await offered()]).toEqual([[], result, []]);

      await parent.undo(changes);
      expect(status()).toEqual([]);
      await apply();
      expect([status(), await offered()]).toEqual([result, []]);
    },
  );

  test('a file that the child wrote over unread replaces the one that the parent has only downloaded', async () => {
    const { parent, prefix, copy, apply, status } = await family();
    await copy.write('logo.png', Uint8Array.of(0), { author: 'script' });
    await obtainFile(parent, `${prefix}logo.png`);
    expect([(await apply()).conflicts, status()]).toEqual([[], ['changed logo.png']]);
  });
});
