import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitLines } from '$lib/base/text';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { chosenText, startReview, finishReview } from './review';

const app = await openApp();
const RUNS = Number(process.env.MERGE_RUNS ?? 150);

const edit = fc.record({
  kind: fc.constantFrom('add word', 'change word', 'delete word', 'add line', 'delete line', 'split line'),
  at: fc.nat(),
  when: fc.nat(6),
});
const scene = fc.record({
  path: fc.constantFrom('a.md', 'a.txt', 'a.py'),
  lines: fc.array(fc.nat(9), { minLength: 1, maxLength: 8 }),
  end: fc.constantFrom('\n', '\r\n'),
  final: fc.boolean(),
  typed: fc.array(edit, { minLength: 1, maxLength: 5 }),
  written: fc.array(edit, { minLength: 1, maxLength: 5 }),
  later: fc.array(edit, { maxLength: 4 }),
  choices: fc.array(fc.constantFrom('mine', 'theirs', 'both'), { minLength: 1, maxLength: 3 }),
});

/** Every word says who wrote it, and occurs once. */
const words = (text: string, side: string) => (text.match(new RegExp(`${side}\\d+`, 'g')) ?? []).toSorted();
const turn = () => new Promise((resolve) => setImmediate(resolve));

function spliceOf(
  text: string,
  { kind, at },
  word: string,
): [from: number, length: number, inserted: string] {
  const places = [...text.matchAll(kind.endsWith('word') || kind === 'split line' ? /\w+/g : /.+/g)];
  const place = places[at % places.length];
  if (!place) return [0, 0, word];
  const [from, { length }] = [place.index, place[0]];
  if (kind === 'change word') return [from, length, word];
  if (kind.startsWith('delete')) return [from, Math.min(length + 1, text.length - from), ''];
  return [from + length, 0, { 'add word': ` ${word}`, 'add line': `\n${word}`, 'split line': '\n' }[kind]];
}

function withEdits(text: string, edits, side: string) {
  return edits.reduce((text, each, index) => {
    const [from, length, inserted] = spliceOf(text, each, side + index);
    return text.slice(0, from) + inserted + text.slice(from + length);
  }, text);
}

test('typing before, during and after an agent’s write loses neither side, whatever is chosen', async () => {
  let conflicts = 0;
  const property = fc.asyncProperty(
    scene,
    fc.context(),
    async ({ path, lines, end, final, typed, written, later, choices }, context) => {
      let count = 0;
      const lineOf = (length: number) => Array.from({ length }, () => `old${count++}`).join(' ');
      const base = `title\n${lines.map(lineOf).join('\n')}${final ? '\n' : ''}`;
      const agents = withEdits(base, written, 'agent');
      const { workspace } = await openSession(app);
      const { change } = await workspace.write(path, base.replaceAll('\n', end), { author: 'user' });
      const { value: canvas } = await workspace.openCanvas(change.id);

      const gone = new Set<string>();
      const added: string[] = [];
      const type = (each, word: string) => {
        const text = canvas.text.toJSON();
        const [from, length, inserted] = spliceOf(text, each, word);
        for (const lost of text.slice(from, from + length).match(/\w+/g) ?? []) gone.add(lost);
        if (inserted.includes(word)) added.push(word);
        if (length > 0) canvas.text.delete(from, length);
        canvas.text.insert(from, inserted);
      };
      const standing = (list: string[], side: string) =>
        words(list.filter((word) => !gone.has(word)).join(' '), side);
      const typeAt = (moment: number) =>
        typed.forEach((each, index) => each.when === moment && type(each, `user${index}`));

      typeAt(0);
      const writing = workspace.write(path, agents.replaceAll('\n', end), {
        author: 'agent',
        base: change.hash!,
      });
      for (let moment = 1; moment <= 6; moment++) {
        typeAt(moment);
        await turn();
      }
      const { conflict } = await writing;
      await workspace.checkpoint();

      const merged = canvas.content;
      context.log(JSON.stringify({ base, agents, merged }));
      expect(merged).not.toMatch(/\d[a-z]/);
      expect(words(merged, 'user')).toEqual(standing(added, 'user'));
      expect(await app.store.blobs.text(workspace.get(change.id)!.revision.hash)).toBe(merged);
      expect(workspace.proposals(change.id)).toHaveLength(conflict ? 1 : 0);
      const untouched = () => standing(words(agents, 'old'), 'old');
      expect(words(merged, 'old')).toEqual(expect.arrayContaining(untouched()));
      if (!conflict) {
        expect(words(merged, 'old')).toEqual(untouched());
        expect(words(merged, 'agent')).toEqual(standing(words(agents, 'agent'), 'agent'));
        return;
      }

      conflicts++;
      later.forEach((each, index) => type(each, `later${index}`));
      const offer = await startReview(workspace, workspace.proposals(change.id)[0]);
      const [mine, theirs, both] = ['mine', 'theirs', 'both'].map((choice) =>
        chosenText(offer, () => choice),
      );
      const mixed = chosenText(offer, (index) => choices[index % choices.length]);
      context.log(JSON.stringify({ mine, theirs, both }));
      expect(mine).toBe(canvas.content);
      for (const text of [theirs, both, mixed]) {
        expect(words(text, 'later')).toEqual(standing(added, 'later'));
        expect(text).not.toMatch(/\d[a-z]/);
        if (text.includes('\r')) expect(text.replaceAll('\r\n', '')).not.toMatch(/[\r\n]/);
      }
      for (const text of [theirs, both])
        expect(words(text, 'agent')).toEqual(
          expect.arrayContaining(standing(words(agents, 'agent'), 'agent')),
        );
      expect(words(both, 'user')).toEqual(standing(added, 'user'));
      expect(words(both, 'old')).toEqual(expect.arrayContaining(untouched()));

      await finishReview(workspace, offer, mixed);
      expect(canvas.content).toBe(mixed);
      expect(workspace.proposals(change.id)).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: RUNS });
  expect(conflicts).toBeGreaterThan(RUNS / 10);
  expect(conflicts).toBeLessThan(RUNS * 0.9);
}, 600_000);

test('in one paragraph, prose clashes only at the words that both changed, and code at the line', async () => {
  const side = fc.uniqueArray(fc.nat(11), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(
    fc.constantFrom('a.md', 'a.py'),
    side,
    side,
    async (path, ours, theirs) => {
      const text = (wordAt: (at: number) => string | false) =>
        `${Array.from({ length: 12 }, (_, at) => `${wordAt(at) || 'old'}${at} and then some`).join(' ')}\n`;
      const [typed, written] = [
        text((at) => ours.includes(at) && 'user'),
        text((at) => theirs.includes(at) && 'agent'),
      ];
      const { workspace } = await openSession(app);
      const { id, hash } = (
        await workspace.write(
          path,
          text(() => false),
          { author: 'user' },
        )
      ).change;
      await workspace.write(path, typed, { author: 'user' });
      await workspace.write(path, written, { author: 'agent', base: hash! });

      const offers = await Promise.all(
        workspace.proposals(id).map((proposal) => startReview(workspace, proposal)),
      );
      const clashes = offers.flatMap(({ places }) => places.map(({ mine, theirs }) => [mine, theirs]));
      const shared = ours.filter((at) => theirs.includes(at)).sort((a, b) => a - b);
      expect([splitLines(await workspace.readText(id)), clashes]).toEqual(
        path === 'a.py'
          ? [[typed], [[typed, written]]]
          : [
              [text((at) => (ours.includes(at) ? 'user' : theirs.includes(at) && 'agent'))],
              shared.map((at) => [`user${at}`, `agent${at}`]),
            ],
      );
    },
  );
  await fc.assert(property, { seed: 7, numRuns: RUNS / 2 });
}, 600_000);
