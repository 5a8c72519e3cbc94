/** Three devices on a bad network, with wrong clocks and crashes, in seeded orders. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MemoryBucket } from '../../../../tests/support/memory-bucket';
import { Device, settle } from '../../../../tests/support/replicas';
import { everythingIn } from '../../../../tests/support/stored-data';
import { sha256 } from '$lib/domain/ids';
import { withHandle } from '$lib/domain/pool';
import { encodeText } from '$lib/domain/text';
import { deleteConversations } from '$lib/store/conversations';
import { inflate } from '$lib/store/blobs';

const HOUR = 3_600_000;
const CLOCKS = [0, -30 * HOUR, 400 * HOUR];
const IDS = ['ledger-one', 'ledger-two', 'ledger-three', 'ledger-four'];
const NOISE = new Uint8Array(300_000).map((_, at) => Math.imul(at, at ^ 0x9e3779b1) >>> 13);

type Fate = 'arrives' | 'lost' | 'unanswered' | 'repeated' | 'late' | 'slow' | 'crash' | 'crash-after';

const fates = fc.oneof(
  { weight: 20, arbitrary: fc.constant<Fate>('arrives') },
  { weight: 6, arbitrary: fc.constant<Fate>('slow') },
  {
    weight: 3,
    arbitrary: fc.constantFrom<Fate>('lost', 'unanswered', 'repeated', 'late', 'crash', 'crash-after'),
  },
);
const steps = fc.record({
  device: fc.nat(2),
  id: fc.constantFrom(...IDS),
  action: fc.oneof(
    { weight: 10, arbitrary: fc.constant('sync') },
    {
      weight: 12,
      arbitrary: fc.constantFrom('say', 'say', 'type', 'attach', 'archive', 'prefer', 'deliver'),
    },
    { weight: 1, arbitrary: fc.constantFrom('delete', 'repair') },
  ),
});

/** Decides what becomes of each request. */
class Network {
  readonly bucket = Object.assign(new MemoryBucket(), { pageSize: 3 });
  /** Requests that will reach the bucket out of their order. */
  readonly late: (() => unknown)[] = [];
  /** Every name and body that the bucket's owner has been sent. */
  readonly seen: Buffer[] = [];
  readonly crashes = { duringCompaction: 0 };
  calm = false;
  #count = 0;

  constructor(readonly fates: Fate[]) {}

  link(crash: () => void): typeof fetch {
    return async (url, init) => {
      if (!init?.method) throw new TypeError('Failed to fetch');
      const fate = this.calm ? 'arrives' : this.fates[this.#count++ % this.fates.length];
      const arrive = () => this.bucket.answer(url, init);
      this.seen.push(Buffer.from((url as URL).href), Buffer.from((init.body as Uint8Array) ?? []));
      if (fate === 'slow') for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
      if (fate === 'repeated' || fate === 'late') this.late.push(arrive);
      if (fate === 'arrives' || fate === 'slow' || fate === 'repeated') return arrive();
      if (fate === 'unanswered' || fate === 'crash-after') arrive();
      if (fate === 'crash' || fate === 'crash-after') {
        if (init.method === 'DELETE') this.crashes.duringCompaction++;
        crash();
      }
      throw new TypeError('Failed to fetch');
    };
  }
}

function expectNetworkFailure(error: Error) {
  expect(error.message).toMatch(/Could not reach/);
}

test('devices converge, lose nothing, keep deletions and show the bucket no plaintext', async () => {
  let crashesDuringCompaction = 0;
  const property = fc.asyncProperty(
    fc.array(steps, { minLength: 60, maxLength: 90 }),
    fc.array(fates, { minLength: 97, maxLength: 151 }),
    async (script, fates) => {
      const network = new Network(fates);
      const crashed = new Set<number>();
      const devices = await Promise.all(
        CLOCKS.map((error, at) =>
          Device.open(
            network.link(() => crashed.add(at)),
            { now: () => Date.now() + error, mostSmallBatches: 3 },
          ),
        ),
      );
      const rounds: Promise<unknown>[] = devices.map(() => Promise.resolve());
      const inTurn = async (at: number, job: () => Promise<unknown>) => {
        await rounds[at];
        if (crashed.delete(at)) devices[at].restart();
        rounds[at] = job().catch(expectNetworkFailure);
      };
      network.calm = true;
      for (const id of IDS)
        await devices[0].in(id, (session) => session.newCanvas('secret-plan.md', 'Secret start\n'));
      await settle(...devices);
      network.calm = false;

      const written: { id: string; action: string; text: string }[] = [];
      const deleted = new Set<string>();
      for (const [number, { device: at, id, action }] of script.entries()) {
        const device = devices[at];
        const text = `Secret ${number}.`;
        if (action === 'sync') await inTurn(at, () => device.round());
        else if (action === 'repair') await inTurn(at, () => device.replica.repair());
        else if (action === 'deliver')
          network.late
            .splice(-2)
            .reverse()
            .forEach((arrive) => arrive());
        else if (action === 'prefer')
          device.app.settings.projects.put({ id: text, name: text, instructions: '' });
        else if (action === 'delete') {
          await deleteConversations(device.app.store, [id]);
          deleted.add(id);
        } else if (action === 'say') await device.say(id, text);
        else {
          const edit = device.in(id, async ({ conversation, workspace, canvas }) => {
            if (action === 'archive') conversation.meta.update({ archived: number % 2 === 0, title: text });
            if (action === 'type' && canvas) {
              await withHandle(workspace.volume.openCanvas(canvas.id), (live) => live.text.insert(0, text));
              await workspace.checkpoint();
            }
            if (action === 'attach') {
              const content = number % 2 ? text : new Uint8Array([...encodeText(text), ...NOISE]);
              await workspace.write(`${number}.bin`, content, { author: 'user' });
            }
          });
          // Another device's deletion can arrive half-way through an edit.
          await edit.catch((error: unknown) => expect(deleted, String(error)).toContain(id));
        }
        written.push({ id, action, text });
      }

      for (const at of devices.keys()) await inTurn(at, () => Promise.resolve());
      network.calm = true;
      await settle(...devices);
      for (const arrive of network.late.reverse()) arrive();
      await settle(...devices);
      // A device that starts again frees what a deleting device could not.
      devices[0].restart();
      await settle(...devices);
      const newcomer = await Device.open(network.bucket.fetch);
      await newcomer.round();

      const kept = IDS.filter((id) => !deleted.has(id));
      const expected = await everythingIn(devices[0].app);
      expect(expected.map(({ id }) => id)).toEqual(kept.toSorted());
      const settings = ({ app }: Device) => app.settings.projects.value.map(({ name }) => name);
      for (const device of [devices[1], devices[2], newcomer]) {
        expect(inOrder(await everythingIn(device.app))).toEqual(inOrder(expected));
        expect(settings(device)).toEqual(settings(devices[0]));
        expect([device.replica.waiting, device.replica.damaged]).toEqual([0, []]);
      }
      for (const { id, action, text } of written) {
        if (action === 'prefer') expect(settings(newcomer)).toContain(text);
        const conversation = expected.find((each) => each.id === id);
        if (action === 'say' && conversation) expect(await newcomer.texts(id)).toContain(text);
        if ((action === 'type' || action === 'attach') && conversation) {
          const contents = conversation.files.map(({ content }) => Buffer.from(content, 'base64'));
          expect(
            contents.some((content) => content.includes(text)),
            text,
          ).toBe(true);
        }
      }
      const large = written.filter(
        ({ id, action }, at) => action === 'attach' && at % 2 === 0 && !deleted.has(id),
      );
      expect(new Set(network.bucket.names('files').map((name) => name.split('/')[3])).size).toBe(
        large.length,
      );

      const secrets = ['Secret', 'secret-plan', 'ledger-', await sha256(encodeText('Secret start\n'))];
      const traffic = Buffer.concat(network.seen);
      for (const secret of secrets) expect(traffic.includes(secret), secret).toBe(false);
      expect(traffic.includes(Buffer.from(NOISE.slice(5000, 5032)))).toBe(false);
      for (const { body } of network.bucket.objects.values()) await expect(inflate(body)).rejects.toThrow();
      crashesDuringCompaction += network.crashes.duringCompaction;
    },
  );
  await fc.assert(property, { seed: 1201, numRuns: Number(process.env.SYNC_RUNS ?? 8), endOnFailure: true });
  expect(crashesDuringCompaction).toBeGreaterThan(0);
}, 600_000);

/** Events are listed in the order in which a device met them. */
function inOrder(conversations: Awaited<ReturnType<typeof everythingIn>>) {
  return conversations.map((each) => ({
    ...each,
    events: each.events.toSorted((a, b) => a.id.localeCompare(b.id)),
  }));
}
