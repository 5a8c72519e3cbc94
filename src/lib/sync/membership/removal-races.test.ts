/** A removal that overlaps another, or the round of a slow device or a frozen tab. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { deletedFiles, eraseDeleted } from '$lib/workspace/files/deleted-files';
import {
  contentIn,
  enterCode,
  readableWith,
  secretOf,
  threeDevices,
  type Member,
} from '../../../../tests/support/members';
import { fileOf, noise, SECRET, settle, write } from '../../../../tests/support/replicas';
import { SettingsChanged } from './membership';
import { markCancelled } from './removal';

type Devices = Awaited<ReturnType<typeof threeDevices>>;

describe('two devices at once', () => {
  async function race(...devices: Member[]) {
    for (let pass = 0; pass < 2; pass++) await Promise.allSettled(devices.map((device) => device.round()));
    for (let pass = 0; pass < 3; pass++)
      for (const device of devices) await device.round().catch(() => undefined);
  }

  test('that remove two others end on one key, which neither of those has', async () => {
    const { add, bucket, desk, phone, tablet } = await threeDevices();
    const spare = await add('Spare');
    await settle(spare, desk, tablet);
    await desk.confirmRemoval(phone);
    await tablet.confirmRemoval(spare);
    await race(desk, tablet);
    expect(await secretOf(tablet)).toBe(await secretOf(desk));
    for (const device of [phone, spare]) await expect(device.round()).rejects.toThrow('removed it');
    expect(bucket.names('batches').filter((name) => !name.startsWith(desk.vault.folder))).toEqual([]);
  });

  test('that remove each other leave one, and the third follows that one', async () => {
    const { desk, phone, tablet } = await threeDevices();
    await desk.confirmRemoval(phone);
    await phone.confirmRemoval(desk);
    await race(desk, phone);
    await tablet.round();
    const configs = await Promise.all([desk.config(), phone.config()]);
    expect(configs.filter(({ exclusion }) => exclusion?.reason === 'removed')).toHaveLength(1);
    expect(configs.find(({ exclusion }) => !exclusion)?.secret).toBe(await secretOf(tablet));
  });
});

describe('a slow or sleeping device', () => {
  afterEach(() => vi.useRealTimers());

  const minutesPass = (minutes: number) =>
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * 60_000 });

  /** Does something while the next request that matches, as in "PUT /files/", awaits its answer. */
  function during({ bucket, network }: Devices, request: RegExp, job: () => unknown) {
    network.send = async (url, init) => {
      const answer = bucket.answer(url, init);
      if (request.test(`${init?.method} ${(url as URL).href}`)) {
        network.send = bucket.fetch;
        await job();
      }
      return answer;
    };
  }

  test.each([/GET .*batches/, /PUT .*files/])(
    'stops sending under the old key in the middle of a round, at %s',
    async (request) => {
      const devices = await threeDevices();
      const { add, bucket, desk, phone } = devices;
      const newcomer = await add('New');
      await newcomer.in('big', write('data.bin', noise(300_000)));
      await newcomer.say('own', 'Private');
      during(devices, request, async () => {
        await desk.remove(phone);
        minutesPass(1);
      });
      await expect(newcomer.round()).rejects.toThrow('Enter the new recovery code');
      expect((await readableWith(SECRET, bucket)).filter((name) => name.includes('batches'))).toEqual([]);
      await enterCode(newcomer, desk);
      await settle(newcomer, desk);
      expect(await desk.listed()).toEqual(['big', 'c', 'own']);
      expect(await contentIn(desk, 'big')).toHaveLength(300_000);
    },
  );

  test('that was removed leaves nothing lasting in the old folder', async () => {
    const { bucket, desk, phone, tablet } = await threeDevices();
    await phone.say('c', 'In flight');
    await desk.remove(phone);
    await settle(tablet, desk);
    await phone.replica.push();
    await desk.reload();
    await desk.round();
    expect(await readableWith(SECRET, bucket)).toHaveLength(1);
  });

  test('whose other tab has finished the removal leaves the new folder alone', async () => {
    const devices = await threeDevices();
    const { desk, phone, tablet } = devices;
    await phone.in('big', write('data.bin', noise(300_000)));
    await phone.round();
    await desk.confirmRemoval(phone);
    const { membership, replica } = desk;
    during(devices, /PUT .*batches/, async () => {
      await desk.reload();
      await desk.round();
    });
    await expect(membership.pull(replica)).rejects.toThrow(SettingsChanged);
    await tablet.round();
    expect(await contentIn(tablet, 'big')).toHaveLength(300_000);
  });

  test('whose other tab has cancelled the removal does not announce the deleted copy', async () => {
    const devices = await threeDevices();
    const { desk, phone, tablet } = devices;
    await phone.in('big', write('data.bin', noise(300_000)));
    await phone.round();
    await desk.confirmRemoval(phone);
    const { membership, replica } = desk;
    during(devices, /PUT .*claims/, async () => {
      await desk.reload();
      await markCancelled(desk.app.store);
      await desk.round();
    });
    await expect(membership.pull(replica)).rejects.toThrow(SettingsChanged);
    await tablet.round();
    expect(await contentIn(tablet, 'big')).toHaveLength(300_000);
    expect(await secretOf(tablet)).toBe(SECRET);
  });

  test('whose turn has run out does not announce a second key', async () => {
    const devices = await threeDevices();
    const { add, desk, phone, tablet } = devices;
    const spare = await add('Spare');
    await settle(spare, desk, tablet);
    during(devices, /PUT .*claims/, () =>
      during(devices, /GET .*prefix=.*heads/, async () => {
        minutesPass(3);
        await tablet.remove(spare);
      }),
    );
    await desk.remove(phone);
    await tablet.round();
    expect(await secretOf(tablet)).toBe(await secretOf(desk));
    for (const device of [phone, spare]) await expect(device.round()).rejects.toThrow('removed it');
  });

  test('takes nothing from a device that another has removed during its own copy', async () => {
    const devices = await threeDevices();
    const { add, desk, phone, tablet } = devices;
    const spare = await add('Spare');
    await settle(spare, desk, tablet);
    await desk.confirmRemoval(spare);
    during(devices, /PUT .*batches/, async () => {
      await tablet.remove(phone);
      await phone.say('late', 'Too late');
      await phone.replica.push();
      await phone.replica.publishHead(null);
    });
    await desk.round();
    expect(await desk.listed()).toEqual(['c']);
  });

  test('that emptied a file as the key changed removes it from the copy too', async () => {
    const devices = await threeDevices();
    const { bucket, desk, phone, tablet } = devices;
    await tablet.in('big', write('data.bin', noise(300_000)));
    await settle(tablet, desk);
    during(devices, /PUT .*claims/, async () => {
      await tablet.in('big', async (session) => {
        session.workspace.delete(fileOf(session).id);
        await eraseDeleted(session.workspace, deletedFiles(session.workspace));
      });
      await settle(tablet);
    });
    await desk.remove(phone);
    expect(bucket.names('files')).toHaveLength(1);
    await settle(tablet, desk);
    expect(bucket.names('files')).toEqual([]);
  });
});
