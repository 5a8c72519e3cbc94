import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openApp } from '../../../../tests/support/memory-app';
import { agentEdits, openForReview } from '../../../../tests/support/reviewing';

const RUNS = { seed: 7, numRuns: Number(process.env.REVIEW_RUNS ?? 25) };
const app = await openApp();
const pick = fc.nat(1000);
const file = fc.record({ path: fc.constantFrom('a.md', 'a.py'), end: fc.constantFrom('\n', '\r\n') });

async function start(path: string, text: string) {
  const handle = await app.sessions.open(crypto.randomUUID());
  await handle.value.workspace.write(path, text, { author: 'user' });
  return { workspace: handle.value.workspace, release: () => handle.release() };
}

/** The model of a line: one word that the agent may replace, with what was typed on each side of it. */
interface Line {
  before: string;
  word: string;
  after: string;
  /** Set while the word is marked. */
  old?: string;
}

test('any order of edits, Keep, Revert, typing and reopening gives the text of a simple model', async () => {
  const kinds = ['edit', 'edit', 'keep', 'revert', 'undone', 'before', 'inside', 'after', 'reopen'] as const;
  const steps = fc.array(fc.record({ kind: fc.constantFrom(...kinds), line: fc.nat(3), script: fc.nat(2) }), {
    minLength: 8,
    maxLength: 24,
  });
  const property = fc.asyncProperty(file, steps, async ({ path, end }, steps) => {
    let count = 0;
    const newWord = (script: number) =>
      [
        `w${++count}x`,
        String.fromCodePoint(0x4e00 + 2 * count, 0x4e01 + 2 * count),
        String.fromCodePoint(0x1f400 + 2 * count, 0x1f401 + 2 * count),
      ][script];
    const lines: Line[] = [0, 1, 2, 0].map((script) => ({ before: '', word: newWord(script), after: '' }));
    const head = (at: number) => `Here the words of line number ${at} say that `;
    const textOf = (list: Line[], lineEnd: string) =>
      list
        .map(
          (line, at) =>
            `${head(at)}${line.before}${line.word}${line.after} is what stays of line ${at}.${lineEnd}`,
        )
        .join('');
    const { workspace, release } = await start(path, textOf(lines, end));
    let open: Awaited<ReturnType<typeof openForReview>> | undefined;

    for (const { kind, line: at, script } of steps) {
      const line = lines[at];
      if (kind === 'edit') {
        const old = line.before + (line.old ?? line.word) + line.after;
        lines[at] = { before: '', word: newWord(script), after: '', old };
        await agentEdits(workspace, path, () => textOf(lines, end));
        if (!open) continue;
      }
      if (kind === 'reopen') {
        await open?.close();
        open = undefined;
        continue;
      }
      open ??= await openForReview(workspace, path);
      const wordStart = textOf(lines.slice(0, at), '\n').length + head(at).length + line.before.length;
      const index = lines.slice(0, at).filter(({ old }) => old !== undefined).length;
      const typed = newWord(script);
      if (kind === 'before') {
        open.type(wordStart, typed);
        line.before += typed;
      } else if (kind === 'after') {
        open.type(wordStart + line.word.length, typed);
        line.after = typed + line.after;
      } else if (kind === 'inside') {
        const [first] = line.word;
        open.type(wordStart + first.length, typed);
        line.word = first + typed + line.word.slice(first.length);
      } else if (kind !== 'edit' && line.old !== undefined) {
        await (kind === 'keep' || (kind === 'undone' && script === 0)
          ? open.keep(index)
          : open.revert(index));
        if (kind === 'undone') open.history.undo();
        else lines[at] = { ...line, word: kind === 'keep' ? line.word : line.old, old: undefined };
      }
      const marked = lines.filter(({ old }) => old !== undefined);
      expect(await open.marks()).toEqual(marked.map(({ old, word }) => `${old} → ${word}`));
      expect(await workspace.readText(open.id)).toBe(textOf(lines, end));
    }
    await open?.close();
    release();
  });
  await fc.assert(property, RUNS);
});

const WORDS = [
  'a',
  'the',
  'cat',
  'sat',
  ' ',
  ' ',
  ' ',
  '. ',
  ',',
  '\n',
  '\n\n',
  '猫',
  '犬。',
  '😀',
  '😁',
  '👩‍👩‍👧',
  'e\u0301',
  '(x)',
];
const phrase = (maxLength: number) =>
  fc.array(fc.constantFrom(...WORDS), { maxLength, size: 'max' }).map((words) => words.join(''));
const splices = fc.array(fc.record({ at: pick, length: fc.nat(8), text: phrase(4) }), {
  minLength: 1,
  maxLength: 4,
});

function spliced(text: string, edits: { at: number; length: number; text: string }[]): string {
  const characters = [...text];
  for (const { at, length, text } of edits) characters.splice(at % (characters.length + 1), length, ...text);
  return characters.join('');
}

test('after any edits, viewing and Keep change no byte, and Revert in any order restores every byte', async () => {
  const turns = fc.array(fc.record({ edits: splices, isOpen: fc.boolean() }), { minLength: 1, maxLength: 4 });
  const ending = fc.record({ picks: fc.array(pick, { maxLength: 4 }), keeps: fc.boolean() });
  const property = fc.asyncProperty(
    file,
    phrase(60),
    turns,
    ending,
    async ({ path, end }, body, turns, { picks, keeps }) => {
      let text = `Title${body}`;
      const bytesOf = (shown: string) => shown.replaceAll('\n', end);
      const original = bytesOf(text);
      const { workspace, release } = await start(path, original);
      for (const { edits, isOpen } of turns) {
        const open = isOpen ? await openForReview(workspace, path) : undefined;
        text = spliced(text, edits);
        await agentEdits(workspace, path, () => bytesOf(text));
        await open?.close();
      }

      const open = await openForReview(workspace, path);
      const { length: revisions } = workspace.revisions(open.id);
      for (const { from, to, old } of await open.review.changes())
        expect([old, text.slice(0, from), text.slice(to)].every((part) => part.isWellFormed())).toBe(true);
      for (const number of picks) {
        const { length } = await open.marks();
        if (length > 0) await (keeps ? open.keep(number % length) : open.revert(number % length));
      }
      await (keeps ? open.review.keep() : open.review.revert());
      expect(await open.marks()).toEqual([]);
      await open.close();
      expect(await workspace.readText(open.id)).toBe(keeps ? bytesOf(text) : original);
      if (keeps) expect(workspace.revisions(open.id)).toHaveLength(revisions);
      release();
    },
  );
  await fc.assert(property, RUNS);
});

test('what is typed outside the changes survives Revert all, however near it is and whatever is edited next', async () => {
  const turns = fc.array(fc.record({ edits: splices, places: fc.array(pick, { maxLength: 4 }) }), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.asyncProperty(file, phrase(40), turns, async ({ path }, body, turns) => {
    const { workspace, release } = await start(path, `Title${body}`);
    const open = await openForReview(workspace, path);
    for (const { edits, places } of turns) {
      await agentEdits(workspace, path, (text) => spliced(text, edits));
      for (const place of places) {
        const ends = (await open.review.changes()).flatMap(({ from, to }) => [from, to]);
        open.type(ends[place % ends.length] ?? 0, '§');
      }
    }
    await open.review.revert();
    expect(open.canvas.content.replaceAll('§', '')).toBe(`Title${body}`);
    expect(open.canvas.content.split('§')).toHaveLength(turns.flatMap(({ places }) => places).length + 1);
    await open.close();
    release();
  });
  await fc.assert(property, RUNS);
});
