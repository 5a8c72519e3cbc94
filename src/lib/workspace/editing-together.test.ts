import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { review, settle } from './revisions';

const app = await openApp();

const edit = fc.record({
  kind: fc.constantFrom('insert', 'change', 'delete'),
  at: fc.nat(),
  when: fc.nat(6),
});
const scene = fc.record({
  size: fc.integer({ min: 1, max: 12 }),
  end: fc.constantFrom('\n', '\r\n'),
  typed: fc.array(edit, { minLength: 1, maxLength: 5 }),
  written: fc.array(edit, { minLength: 1, maxLength: 4 }),
});

const marks = (text: string, side: string) => text.match(new RegExp(`<${side}\\d+>`, 'g')) ?? [];
const turn = () => new Promise((resolve) => setImmediate(resolve));

test('typing before, during and after an agent’s write loses neither side', async () => {
  let conflicts = 0;
  const property = fc.asyncProperty(scene, async ({ size, end, typed, written }) => {
    const { workspace } = await openSession(app);
    const lines = Array.from({ length: size }, (_, index) => `\tline ${index}`);
    const { change } = await workspace.write('a.txt', lines.join(end) + end, { author: 'user' });
    const { value: canvas } = await workspace.openCanvas(change.id);

    written.forEach(({ kind, at }, index) => {
      const line = at % lines.length;
      if (kind === 'insert') lines.splice(line, 0, `<agent${index}>`);
      else if (kind === 'change' || lines.length === 1) lines[line] += `<agent${index}>`;
      else lines.splice(line, 1);
    });
    const agents = lines.join(end) + end;

    const typeAt = (moment: number) =>
      typed.forEach(({ kind, at, when }, index) => {
        if (when !== moment) return;
        const places = [...canvas.text.toJSON().matchAll(kind === 'delete' ? /\tline \d+/g : /\n/g)];
        const place = places[at % places.length];
        if (!place) return;
        if (kind === 'delete') canvas.text.delete(place.index, place[0].length);
        canvas.text.insert(place.index, `${kind === 'insert' ? '\n' : ''}<user${index}>`);
        users.push(`<user${index}>`);
      });
    const users: string[] = [];
    typeAt(0);
    const writing = workspace.write('a.txt', agents, { author: 'agent', base: change.hash! });
    for (let moment = 1; moment <= 6; moment++) {
      typeAt(moment);
      await turn();
    }
    const { conflict } = await writing;
    await workspace.checkpoint();

    const text = canvas.content;
    expect(marks(text, 'user').sort()).toEqual(users.sort());
    expect(text.replaceAll(end, '')).not.toMatch(/[\r\n]/);
    expect(text.endsWith(end)).toBe(true);
    expect(await app.store.blobs.text(workspace.get(change.id)!.revision.hash)).toBe(text);

    const proposal = workspace.proposals(change.id)[0];
    expect(proposal !== undefined).toBe(conflict);
    if (proposal) {
      conflicts++;
      const offer = await review(workspace, proposal);
      await settle(workspace, offer, offer.proposed);
      expect(workspace.proposals(change.id)[0]).toBeUndefined();
    }
    expect(marks(canvas.content, 'agent').sort()).toEqual(marks(agents, 'agent').sort());
  });
  await fc.assert(property, { seed: 7, numRuns: 120 });
  expect(conflicts).toBeGreaterThan(10);
  expect(conflicts).toBeLessThan(110);
});
