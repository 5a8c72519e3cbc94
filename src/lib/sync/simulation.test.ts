/** Three devices on a bad network, with wrong clocks, crashes and full storage, in seeded orders. One is updated late, and they remove three more. */
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { sha256 } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { encodeText } from '$lib/base/text';
import { inflate } from '$lib/store/blobs';
import { deleteConversations } from '$lib/store/conversations/delete';
import { conversationDoc, SETTINGS_DOC } from '$lib/store/documents/document-ids';
import { holdAtFormat1, setWhole } from '../../../tests/support/format-1-device';
import { Member } from '../../../tests/support/members';
import { MemoryBucket } from '../../../tests/support/memory-bucket';
import { settle, type Device } from '../../../tests/support/replicas';
import { everythingIn } from '../../../tests/support/stored-data';
import { keepRescued } from './rescue/rescued-work';
import { joinVault } from './setup';

const HOUR = 3_600_000;
const CLOCKS = [0, -30 * HOUR, 400 * HOUR];
const IDS = ['ledger-one', 'ledger-two', 'ledger-three', 'ledger-four'];
const LATE = 2;
const PROJECT = { id: 'shared', name: 'Shared', instructions: 'Secret rules.' };
const NOISE = new Uint8Array(300_000).map((_, at) => Math.imul(at, at ^ 0x9e3779b1) >>> 13);

type Delivery = 'arrives' | 'lost' | 'unanswered' | 'repeated' | 'late' | 'slow' | 'crash' | 'crash-after';

const deliveries = fc.oneof(
  { weight: 20, arbitrary: fc.constant<Delivery>('arrives') },
  { weight: 6, arbitrary: fc.constant<Delivery>('slow') },
  {
    weight: 3,
    arbitrary: fc.constantFrom<Delivery>('lost', 'unanswered', 'repeated', 'late', 'crash', 'crash-after'),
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
    { weight: 4, arbitrary: fc.constantFrom('tag', 'instruct', 'rename') },
    { weight: 3, arbitrary: fc.constantFrom('delete', 'repair', 'fill', 'update') },
    { weight: 1, arbitrary: fc.constant('remove') },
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

  constructor(readonly deliveries: Delivery[]) {}

  link(crash: () => void): typeof fetch {
    return async (url, init) => {
      if (!init?.method) throw new TypeError('Failed to fetch');
      const delivery = this.calm ? 'arrives' : this.deliveries[this.#count++ % this.deliveries.length];
      const arrive = () => this.bucket.answer(url, init);
      this.seen.push(Buffer.from((url as URL).href), Buffer.from((init.body as Uint8Array) ?? []));
      if (delivery === 'slow') for (let turn = 0; turn < 20; turn++) await new Promise(setImmediate);
      if (delivery === 'repeated' || delivery === 'late') this.late.push(arrive);
      if (delivery === 'arrives' || delivery === 'slow' || delivery === 'repeated') return arrive();
      if (delivery === 'unanswered' || delivery === 'crash-after') arrive();
      if (delivery === 'crash' || delivery === 'crash-after') {
        if (init.method === 'DELETE') this.crashes.duringCompaction++;
        crash();
      }
      throw new TypeError('Failed to fetch');
    };
  }
}

function expectPassingFailure(error: Error) {
  expect(error.message).toMatch(
    /Could not reach|newer Easel|cannot save|Storage is full|removing one|no safe way/,
  );
}

/** Does a job in which storage takes some more transactions, and then rolls every one back. */
async function withStorageFilling({ app }: Device, room: number, job: () => Promise<unknown>) {
  const { db } = app.store;
  const write = db.write.bind(db);
  const full = vi.spyOn(db, 'write').mockImplementation((steps) =>
    write(async () => {
      const result = await steps();
      if (room-- <= 0) throw new DOMException('Storage is full', 'QuotaExceededError');
      return result;
    }),
  );
  await job().catch(expectPassingFailure);
  full.mockRestore();
  await app.store.saved();
}

/** All the messages and files that a device has of a conversation. */
function textIn(device: Device, id: string) {
  return device.in(id, async ({ conversation, workspace }) => {
    const files = workspace.files.value.map(async (file) =>
      // A large file has its text in its name too, and may be in the bucket alone.
      file.revision.size > NOISE.length ? `Secret ${parseInt(file.path)}.` : workspace.readText(file.id),
    );
    return JSON.stringify([conversation.tree.all(), await Promise.all(files)]);
  });
}

test('devices converge, lose nothing, keep deletions and show the bucket no plaintext', async () => {
  const met = {
    crashesDuringCompaction: 0,
    rescues: 0,
    lateEdits: 0,
    fullStorage: 0,
    removals: 0,
    leftOut: 0,
  };
  const property = fc.asyncProperty(
    fc.array(steps, { minLength: 60, maxLength: 90 }),
    fc.array(deliveries, { minLength: 97, maxLength: 151 }),
    async (script, deliveries) => {
      const network = new Network(deliveries);
      const crashed = new Set<number>();
      const devices = await Promise.all(
        CLOCKS.map((error, at) =>
          Member.named(
            `Secret device ${at}`,
            network.link(() => crashed.add(at)),
            { now: () => Date.now() + error, maxSmallBatches: 3 },
          ),
        ),
      );
      const rounds: Promise<unknown>[] = devices.map(() => Promise.resolve());
      const inTurn = async (at: number, job: () => Promise<unknown>) => {
        await rounds[at];
        if (crashed.delete(at)) await devices[at].reload();
        rounds[at] = job().catch(expectPassingFailure);
      };
      network.calm = true;
      const updates = devices.map(holdAtFormat1);
      const lost = await Promise.all(devices.map(() => Member.named('Secret loss', network.bucket.fetch)));
      for (const device of lost) holdAtFormat1(device);
      for (const device of devices) device.outdated = true;
      await settle(...lost);
      await setWhole(devices[0], SETTINGS_DOC, 'projects', PROJECT.id, PROJECT);
      for (const id of IDS)
        await devices[0].in(id, (session) => session.newCanvas('secret-plan.md', 'Secret start\n'));
      await settle(...devices);
      const update = (at: number) => {
        devices[at].outdated = false;
        updates[at]();
      };
      for (let at = 0; at < LATE; at++) update(at);
      await settle(...devices.slice(0, LATE));
      network.calm = false;
      const removed = new Set<Member>();
      let updated = false;
      const updateLate = async () => {
        await rounds[LATE];
        if (!updated) update(LATE);
        updated = true;
      };

      /** What a device showed as saved. */
      const written: { at: number; id: string; action: string; text: string }[] = [];
      /** By conversation, all that was there for the devices that deleted it. */
      const deleted = new Map<string, string[]>();
      for (const [number, { device: at, id, action }] of script.entries()) {
        const device = devices[at];
        const text = `Secret ${number}.`;
        const isOld = at === LATE && !updated;
        if (action === 'sync') await inTurn(at, () => device.round());
        else if (action === 'repair') await inTurn(at, () => device.replica.repair());
        else if (action === 'deliver')
          network.late
            .splice(-2)
            .reverse()
            .forEach((arrive) => arrive());
        else if (action === 'prefer')
          device.app.settings.projects.put({ id: text, name: text, instructions: '' });
        else if (action === 'update') await updateLate();
        else if (action === 'remove') {
          await rounds[at];
          const { removal, exclusion } = await device.config();
          const target = lost[number % lost.length];
          // The user chooses from a list that shows every device.
          const { heads } = device.replica;
          if (isOld || removal || exclusion || ![target, ...devices].every(({ id }) => heads.has(id)))
            continue;
          await device.confirmRemoval(target);
          removed.add(target);
        } else if (action === 'instruct' || action === 'rename') {
          const { projects } = device.app.settings;
          const project = projects.get(PROJECT.id)!;
          const change =
            action === 'rename' ? { name: text } : { instructions: `${project.instructions}\n${text}` };
          if (isOld) await setWhole(device, SETTINGS_DOC, 'projects', PROJECT.id, { ...project, ...change });
          else projects.put({ ...project, ...change });
          met.lateEdits += Number(isOld);
        } else if (action === 'delete') {
          await rounds[at];
          if (!(await device.listed()).includes(id)) continue;
          deleted.set(id, [...(deleted.get(id) ?? []), await textIn(device, id)]);
          await deleteConversations(device.app.store, [id]);
        } else if (action === 'fill') {
          await rounds[at];
          await withStorageFilling(device, number % 6, async () => {
            await device.round();
          });
          met.fullStorage++;
        } else {
          const edit = device.in(id, async (session) => {
            const { conversation, workspace, canvas } = session;
            const { meta, path } = conversation;
            const tags = [...(meta.value.tags ?? []), text];
            if (action === 'say') conversation.append(path.value.at(-1)?.id ?? null, { kind: 'user', text });
            if (action === 'archive') meta.update({ archived: number % 2 === 0, title: `Title ${number}` });
            if (action === 'tag' && isOld) await setWhole(device, conversationDoc(id), 'meta', 'tags', tags);
            else if (action === 'tag') meta.update({ tags });
            if (action === 'type' && canvas) {
              await withHandle(workspace.volume.openCanvas(canvas.id), (live) => live.text.insert(0, text));
              await workspace.checkpoint();
            }
            if (action === 'attach') {
              const content = number % 2 ? text : new Uint8Array([...encodeText(text), ...NOISE]);
              await workspace.write(`${number}.bin`, content, { author: 'user' });
            }
            await device.app.store.saved();
            return !session.deleted.value && !workspace.volume.deleted.value;
          });
          // Another device's deletion can arrive half-way through an edit.
          const saved = await edit.catch(
            (error: unknown) => void expect(deleted.has(id), String(error)).toBe(true),
          );
          if (!saved) continue;
        }
        written.push({ at, id, action, text });
      }

      await updateLate();
      for (const at of devices.keys()) await inTurn(at, () => Promise.resolve());
      network.calm = true;
      network.bucket.now = () => Date.now() + HOUR;
      for (let pass = 0; pass < 4; pass++)
        for (const device of devices) await device.round().catch(expectPassingFailure);
      const { exclusion, access, name } = await devices[LATE].config();
      if (exclusion) {
        vi.stubGlobal('fetch', network.bucket.fetch);
        await joinVault(
          devices[LATE].controller,
          { access, secret: (await devices[0].config()).secret },
          name,
        );
        met.leftOut++;
      }
      await settle(...devices);
      for (const arrive of network.late.reverse()) arrive();
      await settle(...devices);
      // A device that starts again frees what a deleting device could not.
      devices[0].restart();
      await settle(...devices);
      const newcomer = await Member.named(
        'New',
        network.bucket.fetch,
        {},
        (await devices[0].config()).secret,
      );
      await newcomer.round();
      for (const device of lost) expect(newcomer.replica.heads.has(device.id)).toBe(!removed.has(device));
      met.removals += removed.size;

      const kept = IDS.filter((id) => !deleted.has(id));
      const expected = await everythingIn(devices[0].app);
      expect(expected.map(({ id }) => id)).toEqual(kept.toSorted());
      const settings = ({ app }: Device) => JSON.stringify(app.settings.projects.value);
      for (const device of [devices[1], devices[2], newcomer]) {
        expect(inOrder(await everythingIn(device.app))).toEqual(inOrder(expected));
        expect(settings(device)).toEqual(settings(devices[0]));
        expect([device.replica.waiting, device.replica.damaged]).toEqual([0, []]);
      }
      for (const { id, action, text } of written) {
        if (action === 'prefer' || action === 'instruct') expect(settings(newcomer)).toContain(text);
        const conversation = expected.find((each) => each.id === id);
        if (action === 'tag' && conversation) expect(conversation.meta.tags).toContain(text);
        if (action === 'say' && conversation) expect(await newcomer.texts(id)).toContain(text);
        if ((action === 'type' || action === 'attach') && conversation) {
          const contents = conversation.files.map(({ content }) => Buffer.from(content, 'base64'));
          expect(
            contents.some((content) => content.includes(text)),
            text,
          ).toBe(true);
        }
      }
      const names = written.flatMap(({ action, text }) => (action === 'rename' ? text : []));
      expect(names.length > 0 ? names : [PROJECT.name]).toContain(
        newcomer.app.settings.projects.get(PROJECT.id)?.name,
      );
      const large = expected
        .flatMap(({ files }) => files)
        .filter(({ content }) => content.length > NOISE.length);
      const files = await newcomer.vault.list('files/');
      expect(new Set(files.map(({ name }) => name.split('/')[1])).size).toBe(large.length);

      for (const [at, device] of devices.entries()) {
        let rescued = '';
        for (const id of await device.rescued())
          rescued += await textIn(device, await keepRescued(device.app.sync.host, id));
        for (const { id, action, text, ...writer } of written) {
          const seenBy = deleted.get(id)?.map((seen) => seen.includes(text));
          if (!seenBy || !['say', 'type', 'attach'].includes(action)) continue;
          if (writer.at === at && !seenBy.includes(true)) expect(rescued).toContain(text);
          // A file that was typed in is kept whole.
          if (action !== 'type' && (writer.at !== at || !seenBy.includes(false)))
            expect(rescued).not.toContain(text);
        }
        met.rescues += Number(rescued !== '');
      }

      const secrets = ['Secret', 'secret-plan', 'ledger-', await sha256(encodeText('Secret start\n'))];
      const traffic = Buffer.concat(network.seen);
      for (const secret of secrets) expect(traffic.includes(secret), secret).toBe(false);
      expect(traffic.includes(Buffer.from(NOISE.slice(5000, 5032)))).toBe(false);
      for (const { body } of network.bucket.objects.values()) await expect(inflate(body)).rejects.toThrow();
      met.crashesDuringCompaction += network.crashes.duringCompaction;
    },
  );
  await fc.assert(property, { seed: 1201, numRuns: Number(process.env.SYNC_RUNS ?? 8), endOnFailure: true });
  // Where a crash falls depends on timing as well as on the seed, so further cases run until each situation has come up.
  for (let seed = 1202; seed < 1242 && Object.values(met).includes(0); seed++)
    await fc.assert(property, { seed, numRuns: 1, endOnFailure: true });
  for (const [what, count] of Object.entries(met)) expect(count, what).toBeGreaterThan(0);
}, 600_000);

/** Events are listed in the order in which a device met them. */
function inOrder(conversations: Awaited<ReturnType<typeof everythingIn>>) {
  return conversations.map((each) => ({
    ...each,
    events: each.events.toSorted((a, b) => a.id.localeCompare(b.id)),
  }));
}
