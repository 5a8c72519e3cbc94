/** Three devices write, remove secrets, prune and empty, in seeded orders, with cut rounds, late requests, snapshots and repairs. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withHandle } from '$lib/base/pool';
import { deletedFiles, eraseDeleted } from '$lib/workspace/files/deleted-files';
import { prune } from '$lib/workspace/files/prune';
import type { Session } from '$lib/workspace/session';
import { textsOn } from '../../../../tests/support/file-steps';
import { MemoryBucket } from '../../../../tests/support/memory-bucket';
import { anywhere } from '../../../../tests/support/remains';
import { Device, settle } from '../../../../tests/support/replicas';

const NAMES = ['typed.py', 'written.py'];
/** Each secret, and each device's work, has lines of its own, so that nothing clashes. */
const SECRETS = [0, 1, 2, 3];
const secret = (name: string, at: number) => `secret-${at}-of-${name}\n`;
const startOf = (name: string) =>
  [
    ...SECRETS.map((at) => `${secret(name, at)}a${at}\nb${at}\n`),
    ...[0, 1, 2].map((at) => `device ${at}\nc${at}\n`),
  ].join('');

const steps = fc.record({
  at: fc.nat(2),
  name: fc.constantFrom(...NAMES),
  cutAt: fc.nat(30),
  action: fc.oneof(
    { weight: 5, arbitrary: fc.constant('sync') },
    { weight: 4, arbitrary: fc.constant('work') },
    { weight: 3, arbitrary: fc.constantFrom('prune', 'prune', 'empty', 'repair', 'deliver') },
  ),
});

/** Replaces some of a file's text: by typing in the one file, and as an agent does in the other. */
async function edit({ workspace }: Session, name: string, old: string, text: string) {
  const { id } = workspace.find(name)!;
  await workspace.volume.reconcile();
  if (name === 'written.py') {
    const content = (await workspace.readText(id)).replace(old, text);
    return void (await workspace.write(name, content, { author: 'agent' }));
  }
  await withHandle(workspace.openCanvas(id), (canvas) => {
    const from = canvas.text.toJSON().indexOf(old);
    if (text) canvas.text.insert(from, text.slice(0, -old.length));
    else if (from >= 0) canvas.text.delete(from, old.length);
  });
  await workspace.checkpoint();
}

test('all work stays, and no secret that was pruned or emptied does', async () => {
  const met = { prunings: 0, emptyings: 0, cuts: 0 };
  const property = fc.asyncProperty(fc.array(steps, { minLength: 30, maxLength: 45 }), async (script) => {
    let clock = 0;
    const bucket = Object.assign(new MemoryBucket(), { now: () => ++clock });
    const late: (() => unknown)[] = [];
    let left = Infinity;
    const send: typeof fetch = (url, init) => {
      if (left-- > 0) return bucket.fetch(url, init);
      if (init?.method === 'PUT') late.push(() => bucket.answer(url, init));
      return Promise.reject(new TypeError('Cut'));
    };
    const devices = await Promise.all([0, 1, 2].map(() => Device.open(send, { maxSmallBatches: 4 })));
    await devices[0].in('c', async ({ conversation, workspace }) => {
      conversation.begin();
      for (const name of NAMES) await workspace.write(name, startOf(name), { author: 'agent' });
      for (const at of SECRETS)
        await workspace.write(`emptied-${at}.txt`, `emptied-${at}`, { author: 'agent' });
      (await workspace.openCanvas(workspace.find('typed.py')!.id)).release();
    });
    await settle(...devices);

    const [work, gone]: string[][] = [[], []];
    for (const [number, { at, name, cutAt, action }] of script.entries()) {
      const device = devices[at];
      if (action === 'sync') {
        left = cutAt;
        await device.round().catch((error: Error) => {
          expect(error.message).toContain('Could not reach');
          device.restart();
          met.cuts++;
        });
        left = Infinity;
      } else if (action === 'repair') await device.replica.repair();
      else if (action === 'deliver') late.pop()?.();
      else if (action === 'work') {
        work.push(`work ${number}\n`);
        await device.in('c', (session) => edit(session, name, `c${at}\n`, `work ${number}\nc${at}\n`));
      } else if (action === 'prune') {
        const line = secret(name, number % SECRETS.length);
        // Two prunings of a file without a canvas leave nothing to merge from, so one version would be offered whole.
        await devices[name === 'written.py' ? 0 : at].in('c', async (session) => {
          await edit(session, name, line, '');
          await prune(session.workspace, session.workspace.find(name)!.id);
        });
        gone.push(line);
        met.prunings++;
      } else {
        await device.in('c', async ({ workspace }) => {
          const file = workspace.find(`emptied-${number % SECRETS.length}.txt`);
          if (!file) return;
          workspace.delete(file.id);
          await eraseDeleted(workspace, deletedFiles(workspace));
          gone.push(file.path.slice(0, -4));
          met.emptyings++;
        });
      }
    }

    for (const arrive of late) arrive();
    for (const device of devices) device.restart();
    await settle(...devices);
    devices.push(await Device.open(bucket.fetch));
    for (const device of devices) {
      await textsOn(device);
      await device.round();
    }
    await settle(...devices);
    const files = await textsOn(devices[0]);
    for (const device of devices) expect([await textsOn(device), device.replica.waiting]).toEqual([files, 0]);
    for (const line of work) expect(files.join()).toContain(line);
    if (gone.length > 0) expect(await anywhere(devices, new RegExp(gone.join('|')))).toEqual([]);
  });
  await fc.assert(property, { seed: 1501, numRuns: Number(process.env.SYNC_RUNS ?? 6), endOnFailure: true });
  for (const [what, count] of Object.entries(met)) expect(count, what).toBeGreaterThan(0);
}, 600_000);
