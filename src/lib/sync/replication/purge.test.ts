/** What is pruned or emptied is in no database, bucket or later backup, and work done meanwhile stays. */
import { describe, expect, test, vi } from 'vitest';
import { withHandle } from '$lib/base/pool';
import { until } from '$lib/base/signal';
import { copyWorkspace } from '$lib/features/children/copies/changes';
import { Engine } from '$lib/search/engine';
import { Search } from '$lib/search/search';
import { deleteConversations } from '$lib/store/conversations/delete';
import { sweep } from '$lib/store/sweep/sweep';
import { undoOwnTyping } from '$lib/ui/canvas/editor/undo';
import { deletedFiles, eraseDeleted } from '$lib/workspace/files/deleted-files';
import { startReview, finishReview as choose } from '$lib/workspace/files/review';
import { untrustedTextIds } from '$lib/workspace/files/untrusted-text';
import { moveToProject, newSession } from '$lib/workspace/projects';
import type { Session } from '$lib/workspace/session';
import { erase, open, pruneFile, textsOn, type } from '../../../../tests/support/file-steps';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { MemoryBucket } from '../../../../tests/support/memory-bucket';
import { anywhere, inBucket, onDevice } from '../../../../tests/support/remains';
import { Device, fileOf, noise, pair, settle, write } from '../../../../tests/support/replicas';
import { backupOf, restoreInto } from '../../../../tests/support/stored-data';
import type { Batch } from './batch';

const SECRET = 'hunter2secret';
const LINE = `key = ${SECRET}\n`;
const REST = 'one\ntwo\nthree\nfour\nfive\n';
const LARGE = `${Buffer.from(noise(300_000)).toString('base64')}\n`;

type Step = (session: Session) => unknown;

const remove = type('', LINE);

async function steps(device: Device, ...jobs: Step[]) {
  for (const job of jobs) await device.in('c', job);
}

async function shared(...jobs: Step[]) {
  const devices = await pair();
  for (const job of jobs.length > 0 ? jobs : [write('a.py', LINE + REST), open]) {
    await devices.desk.in('c', job);
    await settle(devices.desk, devices.phone);
  }
  expect(await inBucket(devices.desk.vault, SECRET)).not.toEqual([]);
  return devices;
}

/** Has the devices sync, and checks them and a new one. */
async function expectOnly(texts: string[], ...devices: Device[]) {
  await settle(...devices);
  const all = [...devices, await Device.open(devices[0].send)];
  await settle(...all);
  for (const device of all) {
    expect(await textsOn(device)).toEqual(texts);
    expect(device.replica.waiting).toBe(0);
  }
  expect(await anywhere(all, SECRET)).toEqual([]);
}

async function clash({ workspace }: Session) {
  const base = workspace.files.value[0].revision.hash;
  await workspace.write('a.py', REST.replace('two', 'mine'), { author: 'user' });
  await workspace.write('a.py', REST.replace('two', SECRET), { author: 'agent', base });
}

async function keepMine(session: Session) {
  const offer = await startReview(session.workspace, session.workspace.proposals(fileOf(session).id)[0]);
  await choose(session.workspace, offer, offer.present);
}

const binary = (text: string) => new Uint8Array([0, 255, ...Buffer.from(text)]);

describe('a secret is gone after pruning', () => {
  test.each<[string, Step[], string]>([
    ['in the text that the canvas started from', [write('a.py', LINE + REST), remove], REST],
    ['typed later', [write('a.py', REST), type(LINE), remove], REST],
    ['written by an agent', [write('a.py', REST), open, write('a.py', LINE + REST), remove], REST],
    ['removed a moment before', [write('a.py', LINE + REST), type('', LINE, false)], REST],
    ['in no revision', [write('a.py', REST), type(LINE, '', false), type('', LINE, false)], REST],
    ['in a file that was never opened', [write('a.py', LINE + REST), write('a.py', REST)], REST],
    ['in a large file', [write('a.py', LINE + LARGE), remove], LARGE],
    ['in a proposal', [write('a.py', REST), clash], REST.replace('two', 'mine')],
    ['in a proposal that was declined', [write('a.py', REST), clash, keepMine], REST.replace('two', 'mine')],
    [
      'in an earlier canvas',
      [write('a.py', REST), type(LINE), write('a.py', binary(LINE)), write('a.py', REST)],
      REST,
    ],
  ])('%s', async (_, jobs, text) => {
    const { desk, phone } = await shared(...jobs);
    await steps(desk, pruneFile);
    expect(await onDevice(desk.app, SECRET)).toEqual([]);
    await desk.round();
    expect(await inBucket(desk.vault, SECRET)).toEqual([]);
    await expectOnly([text], desk, phone);
  });

  test('in a project’s file', async () => {
    const { desk, phone } = await pair();
    await desk.in('c', ({ conversation }) => conversation.meta.update({ project: 'p' }));
    desk.app.settings.projects.put({ id: 'p', name: 'Plans' });
    await steps(desk, write('project/a.py', LINE + REST), remove);
    await settle(desk, phone);
    await steps(desk, pruneFile);
    await expectOnly([REST], desk, phone);
  });

  test('and the file still counts as an agent’s, on every device', async () => {
    const { desk, phone } = await shared();
    const marks = (session: Session) => untrustedTextIds(session.workspace, fileOf(session).id);
    const before = await desk.in('c', marks);
    await steps(desk, remove, pruneFile, type('more\n'), pruneFile);
    await expectOnly([`more\n${REST}`], desk, phone);
    expect([before.length, await phone.in('c', marks)]).toEqual([1, before]);
  });

  test('from the search index', async () => {
    const { desk, phone } = await shared();
    const search = new Search(
      phone.app.store,
      () => [],
      (name) => new Engine(name),
    );
    await search.update();
    expect(await onDevice(phone.app, SECRET)).toContain('pages workspace/c');
    await steps(desk, remove, pruneFile);
    await settle(desk, phone);
    await search.update();
    expect(await onDevice(phone.app, SECRET)).toEqual([]);
  });

  test('though an editor that can undo its removal stays open, and is typed in at length', async () => {
    const app = await openApp();
    const session = await openSession(app, 'c');
    await write('a.py', LINE + REST)(session);
    const { value: canvas } = await session.workspace.openCanvas(fileOf(session).id);
    const { manager } = undoOwnTyping(canvas.text);
    manager.addTrackedOrigin(null);
    canvas.text.delete(0, LINE.length);
    await app.store.saved();
    await pruneFile(await openSession(await openApp(app.store.db.name), 'c'));
    for (let key = 0; key < 230; key++) {
      canvas.text.insert(0, 'x');
      await app.store.saved();
    }
    await session.workspace.checkpoint();
    expect([canvas.replaced.value, manager.canUndo()]).toEqual([false, true]);
    expect(await onDevice(app, SECRET)).toEqual([]);
    const { workspace } = await openSession(await openApp(app.store.db.name), 'c');
    expect(await workspace.readText(fileOf(session).id)).toBe('x'.repeat(230) + REST);
  });
});

describe('an emptied file is gone with its name', () => {
  const path = `${SECRET}.py`;
  const rename = (session: Session) => session.workspace.rename(fileOf(session).id, 'b.py');

  test.each<[string, Step[]]>([
    ['typed in', [write(path, LINE), type(LINE), rename]],
    ['large', [write(path, LINE + LARGE), open]],
    ['with a proposal', [write('a.py', LINE), write('a.py', REST), clash]],
  ])('%s', async (_, jobs) => {
    const { bucket, desk, phone } = await shared(...jobs);
    await steps(phone, open);
    await steps(desk, erase);
    expect(await onDevice(desk.app, SECRET)).toEqual([]);
    await expectOnly([], desk, phone);
    expect(bucket.names('files')).toEqual([]);
  });

  test('that another device deleted too', async () => {
    const { desk, phone } = await shared(write(path, LINE));
    await steps(phone, (session) => session.workspace.delete(fileOf(session).id));
    await steps(desk, erase);
    await expectOnly([], desk, phone);
  });

  test.each<[string, Step]>([
    ['opened', open],
    ['deleted', (session) => session.workspace.delete(fileOf(session).id)],
  ])('that another device %s meanwhile, even if that one never syncs again', async (_, job) => {
    const { desk, phone } = await shared(write(path, LINE));
    await steps(phone, job);
    await phone.round();
    await steps(desk, erase);
    await expectOnly([], desk);
    await expectOnly([], desk, phone);
  });

  describe('though two devices made a revision of the same typing', () => {
    const checkpoint: Step = ({ workspace }) => workspace.checkpoint();
    const winningCheckpoint: Step = ({ workspace }) => {
      // Of two values for one key, Yjs keeps that of the higher client id.
      workspace.volume.table.doc.clientID = 2 ** 32 - 1;
      return workspace.checkpoint();
    };

    async function twins(typing = LINE) {
      const devices = await shared(write(path, REST), type(typing, '', false));
      await steps(devices.phone, winningCheckpoint);
      await steps(devices.desk, checkpoint);
      return devices;
    }

    describe.each(['first', 'last'])('and the other syncs %s', (order) => {
      test.each([
        ['a patch', LINE],
        ['stored whole', LINE + LARGE.slice(0, 20_000)],
      ])('which is %s', async (_, typing) => {
        const { desk, phone } = await twins(typing);
        await steps(desk, type('ONE', 'one'), erase);
        await expectOnly([], ...(order === 'first' ? [phone, desk] : [desk, phone]));
      });

      test.each<[string, Step, string]>([
        ['typed on', type('Phone\n'), `Phone\n${LINE}${REST}`],
        ['had an agent write', write(path, `${LINE}${REST}six\n`), `${LINE}${REST}six\n`],
        ['renamed it', rename, LINE + REST],
      ])('unless that one %s', async (_, work, text) => {
        const { desk, phone } = await twins();
        await steps(phone, work);
        await steps(desk, erase);
        await settle(...(order === 'first' ? [phone, desk] : [desk, phone]));
        expect([await textsOn(desk), await textsOn(phone)]).toEqual([[text], [text]]);
      });
    });

    test('and the other never syncs again', async () => {
      const { desk, phone } = await twins();
      await phone.round();
      await steps(desk, erase);
      await expectOnly([], desk);
    });

    test('and the other’s backup is restored', async () => {
      const { desk, phone } = await twins();
      await steps(desk, erase);
      await restoreInto(desk.app, await backupOf(phone.app));
      expect(await textsOn(desk)).toEqual([]);
      expect(await onDevice(desk.app, SECRET)).toEqual([]);
    });

    test('unless the device that emptied it had not seen that typing', async () => {
      const { desk, phone, join } = await shared();
      const tablet = await join();
      await steps(phone, type('Phone\n', '', false));
      await settle(phone, tablet);
      for (const device of [phone, tablet]) await steps(device, checkpoint);
      await settle(phone, tablet);
      await steps(desk, erase);
      await settle(desk, phone, tablet);
      for (const device of [desk, phone, tablet])
        expect(await textsOn(device)).toEqual([`Phone\n${LINE}${REST}`]);
    });
  });

  test('but not the typing that another device had in no revision yet', async () => {
    const { desk, phone } = await shared();
    const { workspace } = await openSession(phone.app, 'c');
    await type('Phone\n', '', false)({ workspace } as Session);
    await steps(desk, erase);
    await settle(desk, phone);
    expect(await textsOn(desk)).toEqual([`Phone\n${LINE}${REST}`]);
  });
});

describe('a device that was offline does not bring a secret back', () => {
  const EDITED = REST.replace('five', 'FIVE');
  const unopened = [write('a.py', LINE + REST)];

  describe.each(['first', 'last'])('when it syncs %s', (order) => {
    test.each<[string, Step[], Step[], string[]]>([
      ['typed', [], [type('FIVE', 'five'), type('FOUR', 'four')], [EDITED.replace('four', 'FOUR')]],
      ['had an agent write', [], [write('a.py', LINE + EDITED)], [EDITED]],
      ['wrote the unopened file', unopened, [write('a.py', LINE + EDITED)], [REST, EDITED]],
      ['opened the file', unopened, [open], [REST]],
      ['pruned it too', [], [type('FIVE', 'five'), pruneFile], [EDITED]],
      [
        'written a large file',
        [write('a.py', LINE + REST + LARGE)],
        [(session) => session.workspace.read(fileOf(session).id), write('a.py', LINE + EDITED + LARGE)],
        [REST + LARGE, EDITED + LARGE],
      ],
      [
        'typed in a large file',
        [write('a.py', LINE + REST + LARGE), open],
        [type('FIVE', 'five')],
        [EDITED + LARGE],
      ],
    ])('and had %s', async (_, before, work, texts) => {
      const { desk, phone } = await shared(...before);
      await steps(phone, ...work);
      await steps(desk, remove, pruneFile);
      await expectOnly(texts, ...(order === 'first' ? [phone, desk] : [desk, phone]));
    });
  });

  test.each(['first', 'last'])(
    'in a revision that both had made of the same typing, when it syncs %s',
    async (order) => {
      const { desk, phone } = await shared(write('a.py', REST), type(LINE, '', false));
      await steps(phone, ({ workspace }) => {
        // Of two values for one key, Yjs keeps that of the higher client id.
        workspace.volume.table.doc.clientID = 2 ** 32 - 1;
        return workspace.checkpoint();
      });
      await steps(phone, type('FIVE', 'five'));
      await steps(desk, ({ workspace }) => workspace.checkpoint(), type('ONE', 'one'), remove, pruneFile);
      await expectOnly(
        [EDITED.replace('one', 'ONE')],
        ...(order === 'first' ? [phone, desk] : [desk, phone]),
      );
    },
  );

  test('and keeps each of its revisions', async () => {
    const { desk, phone } = await shared();
    await steps(phone, type('Draft\n', 'five\n'), write('a.py', LINE + EDITED));
    await steps(desk, remove, pruneFile);
    await expectOnly([EDITED], desk, phone);
    const history = await desk.in('c', (session) =>
      Promise.all(
        session.workspace
          .revisions(fileOf(session).id)
          .map(async ({ author, hash }) => [author, await desk.app.store.blobs.text(hash)]),
      ),
    );
    expect(history).toEqual([
      ['user', REST],
      ['user', REST.replace('five', 'Draft')],
      ['agent', EDITED],
    ]);
  });

  test('in a workspace of many files', async () => {
    const { desk, phone } = await shared();
    await steps(desk, async (session) => {
      for (let at = 0; at < 150; at++) await write(`b${at}.py`, '')(session);
    });
    await settle(desk, phone);
    await steps(phone, type('FIVE', 'five'));
    await steps(desk, remove, pruneFile);
    await settle(desk, phone);
    expect((await textsOn(desk))[0]).toBe(EDITED);
    expect(await anywhere([desk, phone], SECRET)).toEqual([]);
  });

  test('whose offered change outlasts the next pruning, as a change of the present text', async () => {
    const { desk, phone } = await shared(...unopened);
    await steps(phone, write('a.py', LINE + EDITED));
    await steps(desk, type('5', 'five'));
    await settle(desk, phone);
    await steps(desk, remove, pruneFile);
    await expectOnly([REST.replace('five', '5'), EDITED], desk, phone);
  });

  test('from a canvas that it opened on an older text', async () => {
    const { desk, phone } = await shared(...unopened);
    await steps(phone, type('FIVE', 'five'));
    await steps(desk, write('a.py', REST), open, pruneFile);
    await expectOnly([EDITED], desk, phone);
  });

  test('and what clashes is offered', async () => {
    const { desk, phone } = await shared(...unopened);
    await steps(phone, write('a.py', LINE + EDITED));
    await steps(desk, write('a.py', REST.replace('five', '5')), pruneFile);
    await expectOnly([REST.replace('five', '5'), EDITED], desk, phone);
  });

  test('by sending everything again before it hears, even if it never syncs after that', async () => {
    const { desk, phone } = await shared();
    await steps(desk, remove, pruneFile);
    await desk.round();
    await phone.replica.repair();
    await phone.replica.push();
    await phone.replica.publishHead(null);
    expect(await inBucket(desk.vault, SECRET)).not.toEqual([]);
    await expectOnly([REST], desk);
    await phone.replica.repair();
    await expectOnly([REST], phone, desk);
  });
});

test('copies in another conversation, a child and a project keep their revisions', async () => {
  const { desk, join } = await pair();
  const { app } = desk;
  app.settings.projects.put({ id: 'p', name: 'Plans' });
  await steps(desk, write('a.py', LINE + LARGE), remove);
  const other = await desk.in('c', async (session) => {
    const { id } = fileOf(session);
    await desk.in('child', (child) => copyWorkspace(session.workspace, child));
    session.activate(id);
    const other = await newSession(app.sessions, session);
    session.conversation.meta.update({ project: 'p' });
    await moveToProject(app.sessions, session, id);
    return other;
  });
  await desk.round();
  await steps(desk, ({ workspace }) => eraseDeleted(workspace, deletedFiles(workspace)));
  await desk.round();
  const tablet = await join();
  await tablet.round();
  for (const device of [desk, tablet])
    for (const id of [other, 'child', 'c']) {
      const texts = await device.in(id, (session) =>
        Promise.all(
          session.workspace
            .revisions(fileOf(session).id)
            .map(({ hash }) => device.app.store.blobs.text(hash)),
        ),
      );
      expect(texts).toEqual([LINE + LARGE, LARGE]);
    }
});

test('a content that a sweep took for unused, as it came ahead of its revision, is sent again', async () => {
  const { desk, phone } = await shared();
  await steps(phone, write('b.py', 'New\n'), async ({ workspace }) => {
    await withHandle(workspace.openCanvas(workspace.find('b.py')!.id), () => undefined);
  });
  const writeBatch = phone.vault.write.bind(phone.vault);
  let rest: Batch['entries'] = [];
  vi.spyOn(phone.vault, 'write').mockImplementationOnce((name, batch) => {
    const { entries } = batch as Batch;
    rest = entries.filter((entry) => entry.doc === 'workspace/c' && 'update' in entry);
    return writeBatch(name, { entries: entries.filter((entry) => !rest.includes(entry)), covers: [] });
  });
  await phone.round();
  await desk.round();
  await steps(desk, remove, pruneFile);
  await desk.round();
  expect(await onDevice(desk.app, 'New\n')).not.toContain('blobs ');
  await writeBatch('batches/ab/cd-1', { entries: rest, covers: [] });
  desk.restart();
  await expectOnly([REST, 'New\n'], desk, phone);
});

test('a round can be cut anywhere, and the next start finishes it', async () => {
  for (let cutAt = 0, isCut = true; isCut; cutAt++) {
    const bucket = new MemoryBucket();
    let left = Infinity;
    const desk = await Device.open((url, init) =>
      left-- > 0 ? bucket.fetch(url, init) : Promise.reject(new TypeError('Cut')),
    );
    await steps(desk, write('a.py', new Uint8Array([...binary(LINE), ...noise(260_000)])));
    await steps(desk, write('a.py', LINE + REST), open);
    await desk.round();
    await steps(desk, remove, pruneFile);
    left = cutAt;
    isCut = await desk.round().then(
      () => false,
      () => true,
    );
    left = Infinity;
    const tablet = await Device.open(bucket.fetch);
    await tablet.replica.pull();
    expect([[REST], [LINE + REST]], `cut at ${cutAt}`).toContainEqual(await textsOn(tablet));
    desk.restart();
    await desk.round();
    expect(await inBucket(desk.vault, SECRET), `cut at ${cutAt}`).toEqual([]);
  }
}, 60_000);

test('with storage full, pruning frees room at once, and the rest goes when there is room', async () => {
  const app = await openApp();
  const session = await openSession(app, 'c');
  for (const job of [write('a.py', binary(LARGE)), write('a.py', REST), type(LINE), remove])
    await job(session);
  await app.store.saved();
  const full = vi
    .spyOn(app.store.db.updates, 'add')
    .mockRejectedValue(new DOMException('', 'QuotaExceededError'));
  await pruneFile(session);
  expect(await app.store.db.blobs.filter(({ data }) => data.length > 1000).count()).toBe(0);
  full.mockRestore();
  await until(app.store.state, ({ status }) => status === 'saved');
  await expect.poll(() => onDevice(app, SECRET)).toEqual([]);
  const again = await openSession(await openApp(app.store.db.name), 'c');
  expect(await again.workspace.readText(fileOf(again).id)).toBe(REST);
});

test('a tab that closes before its sweep leaves that to the next start', async () => {
  const app = await openApp();
  const session = await openSession(app, 'c');
  await sweep(app.store);
  for (const job of [write('a.py', LINE + REST), remove]) await job(session);
  vi.spyOn(app.store, 'writeDirectly').mockRejectedValue(new Error('Closed'));
  await expect(pruneFile(session)).rejects.toThrow('Closed');
  const next = await openApp(app.store.db.name);
  expect(await onDevice(next, SECRET)).not.toEqual([]);
  await sweep(next.store);
  expect(await onDevice(next, SECRET)).toEqual([]);
});

describe('a backup from before', () => {
  test.each([
    ['pruned', [remove, pruneFile], [REST]],
    ['emptied', [erase], []],
  ])('does not put back what was %s since', async (_, jobs, texts) => {
    const { desk, phone } = await shared();
    const backup = await backupOf(desk.app);
    await steps(desk, ...jobs);
    await settle(desk, phone);
    await restoreInto(phone.app, backup, { revive: true });
    expect(await onDevice(phone.app, SECRET)).toEqual([]);
    await expectOnly(texts, desk, phone);
  });

  test('brings back all that it holds of a conversation that was deleted since', async () => {
    const { desk, phone, join } = await shared();
    const backup = await backupOf(desk.app);
    await steps(desk, remove, pruneFile);
    await settle(desk, phone);
    await deleteConversations(desk.app.store, ['c']);
    await restoreInto(desk.app, backup, { revive: true });
    const devices = [desk, phone, await join()];
    await settle(...devices);
    for (const device of devices) expect(await textsOn(device)).toEqual([LINE + REST]);
  });
});

test('after a pruning, a message or an edit costs what it did before', async () => {
  const { bucket, desk, phone } = await shared();
  async function cost() {
    await settle(desk, phone);
    bucket.requests.length = 0;
    await desk.say('c', 'Hello');
    await steps(desk, type('ab'), type('', 'b'));
    for (const device of [desk, phone]) await device.round();
    return [...bucket.requests];
  }
  const before = await cost();
  await steps(desk, remove, pruneFile);
  expect(await cost()).toEqual(before);
});
