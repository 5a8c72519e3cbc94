import { expect, test } from 'vitest';
import { consentedHosts } from '$lib/store/device/consented-hosts';
import { readConsents } from '$lib/store/device/consents';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { allow, ANY_HOST, stampOf } from '$lib/workspace/preview/access';
import { consentVersion, noteAuthorship } from '$lib/workspace/scripts/authorship';
import { Snapshot } from '$lib/workspace/scripts/snapshot';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { typeIn } from '../../../../tests/support/type-in';
import { standingConsents } from './standing-consents';

const LIBRARY = 'https://a.test/library.js';

async function open() {
  const app = await openApp();
  const { workspace, conversation } = await openSession(app);
  app.settings.projects.put({ id: 'p', name: 'Project' } as never);
  conversation.begin();
  conversation.meta.update({ project: 'p' });
  workspace.mountProject((await app.sessions.openVolume('p')).value);
  let edits = 0;
  const write = async (path: string) =>
    (await workspace.write(path, `# ${edits++}`, { author: 'agent' })).change.id;
  const listed = async () => {
    await app.store.saved();
    return (await standingConsents(app)).sort((a, b) => a.recipient.localeCompare(b.recipient));
  };
  return { app, workspace, write, listed };
}

test.each(['get.sh', 'project/get.sh'])(
  'the consent of %s is listed as expired just while Run would ask, and can be revoked then',
  async (path) => {
    const { app, workspace, write, listed } = await open();
    const expiries = async () => (await listed()).map(({ expired }) => expired);
    await write('own.sh');
    const id = await write(path);
    const version = await consentVersion(
      await noteAuthorship(await Snapshot.take(workspace), workspace.get(id)!)(),
    );
    const doc = workspaceDoc(workspace.volumeOf(id).id);
    await consentedHosts(app.store, { kind: 'script', doc, id }, version).add('a.test');
    await typeIn(workspace, path, 'echo');
    await write('notes.md');
    expect(await expiries()).toEqual([undefined]);

    const other = await write('other.py');
    expect(await expiries()).toEqual(['changed']);
    workspace.delete(other);
    expect(await expiries()).toEqual([undefined]);
    workspace.delete(id);
    expect(await expiries()).toEqual(['deleted']);
    workspace.undelete(id);
    expect(await expiries()).toEqual([undefined]);

    await write(path);
    expect(await expiries()).toEqual(['changed']);
    await (await listed())[0].revoke();
    expect(await readConsents(app.store)).toEqual([]);
  },
);

test.each(['', 'project/'])(
  'a page at /%s is listed with what someone else’s edits have left it',
  async (folder) => {
    const { workspace, write, listed } = await open();
    const id = await write(`${folder}page.html`);
    await write(`${folder}app.js`);
    const recipients = new Map([
      ['a.test', [LIBRARY]],
      [ANY_HOST, []],
      ['b.test', []],
    ]);
    await allow(workspace, id, stampOf(workspace, id, ''), recipients);
    expect(await listed()).toMatchObject(Array(3).fill({ changedFiles: [] }));
    await write(`${folder}app.js`);
    expect(await listed()).toMatchObject(Array(3).fill({ changedFiles: ['app.js'] }));
    await write(`${folder}page.html`);
    expect(await listed()).toMatchObject([
      { narrowed: true, addresses: [LIBRARY] },
      { expired: 'changed' },
      { expired: 'changed' },
    ]);
  },
);
