import { describe, expect, test } from 'vitest';
import { branch } from '$lib/agent/branch';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { chosenText, finishReview, startReview } from '../files/review';

const app = await openApp();

/** The user makes `typed` of a file while the agent makes `written` of it. */
async function both(path: string, base: string, typed: string, written: string) {
  const { workspace } = await openSession(app);
  const { id, hash } = (await workspace.write(path, base, { author: 'agent' })).change;
  const { value: canvas } = await workspace.openCanvas(id);
  await workspace.write(path, typed, { author: 'user' });
  const { conflict } = await workspace.write(path, written, { author: 'agent', base: hash! });
  const typeAfter = (anchor: string, text: string) =>
    canvas.text.insert(canvas.text.toJSON().indexOf(anchor) + anchor.length, text);
  const choices = async () => {
    const offer = await startReview(workspace, workspace.proposals(id)[0]);
    return {
      places: offer.places.map(({ mine, theirs }) => [mine, theirs]),
      mine: chosenText(offer, () => 'mine'),
      theirs: chosenText(offer, () => 'theirs'),
      both: chosenText(offer, () => 'both'),
    };
  };
  return { workspace, id, canvas, conflict, typeAfter, choices };
}

const LONG =
  'Teh river rose all night. ' + 'The town watched it from the hill, and waited. '.repeat(13).trim();
const FIXED = LONG.replace('Teh', 'The');
const six = (line: (number: number) => string) => [1, 2, 3, 4, 5, 6].map((n) => `${line(n)}\n`).join('');

describe('both changes stand', () => {
  test.each([
    [
      'typing at the end of a paragraph, and a typo at its start',
      'a.md',
      `${LONG}\n`,
      `${LONG} Then it fell.\n`,
      `${FIXED}\n`,
      `${FIXED} Then it fell.\n`,
    ],
    [
      'the same in plain text with CRLF',
      'a.txt',
      `x\r\n${LONG}\r\n`,
      `x\r\n${LONG} More\r\n`,
      `x\r\n${FIXED}\r\n`,
      `x\r\n${FIXED} More\r\n`,
    ],
    [
      'a new paragraph with no final newline, and a fix before it',
      'a.md',
      'One.\n\nTeh end.',
      'One.\n\nTeh end.\n\nMore.',
      'One.\n\nThe end.',
      'One.\n\nThe end.\n\nMore.',
    ],
    [
      'the same in code',
      'a.py',
      'a = 1\nb = 2',
      'a = 1\nb = 2\nc = 3',
      'a = 1\nb = 20',
      'a = 1\nb = 20\nc = 3',
    ],
    [
      'typing after the word that is fixed',
      'a.md',
      'It is teh\n',
      'It is teh end\n',
      'It is the\n',
      'It is the end\n',
    ],
    [
      'a paragraph that is split, and a fix in its second half',
      'a.md',
      'One is here. Two is tehre now.\n',
      'One is here.\n\nTwo is tehre now.\n',
      'One is here. Two is there now.\n',
      'One is here.\n\nTwo is there now.\n',
    ],
    [
      'a script without spaces',
      'a.md',
      '今日は晴れです。明日は雨です。\n',
      '今日は晴れです。明日は雪です。\n',
      '昨日は晴れです。明日は雨です。\n',
      '昨日は晴れです。明日は雪です。\n',
    ],
    [
      'one fix made by both',
      'a.md',
      'Teh cat sat down.\n',
      'The cat sat down. Yes.\n',
      'The cat sat down.\n',
      'The cat sat down. Yes.\n',
    ],
    [
      'a paragraph added above one that the other changed',
      'a.md',
      'The cat sat.\n',
      'The cat sat. Yes.\n',
      'New start.\n\nA cat sat.\n',
      'New start.\n\nA cat sat. Yes.\n',
    ],
  ])('%s', async (_, path, base, typed, written, merged) => {
    const { canvas, conflict } = await both(path, base, typed, written);
    expect({ conflict, text: canvas.content }).toEqual({ conflict: false, text: merged });
  });
});

describe('a conflict', () => {
  test.each(['a.py', 'a.json', 'a.csv', 'Makefile'])('in %s is a whole line', async (path) => {
    const { choices } = await both(path, 'a b c\n', 'A b c\n', 'a b C\n');
    expect(await choices()).toMatchObject({ mine: 'A b c\n', theirs: 'a b C\n', both: 'A b c\na b C\n' });
  });

  test('in prose is the words that clash, and the rest of the paragraph is merged', async () => {
    const { choices } = await both(
      'a.md',
      'Teh meeting is on Monday at ten.\n',
      'Teh meeting is on Friday at ten.\n',
      'The meeting is on Sunday at ten.\n',
    );
    expect(await choices()).toEqual({
      places: [['Friday', 'Sunday']],
      mine: 'The meeting is on Friday at ten.\n',
      theirs: 'The meeting is on Sunday at ten.\n',
      both: 'The meeting is on Friday Sunday at ten.\n',
    });
  });

  test.each(['\n', ''])('between two new items of a list can keep both (ending in %j)', async (end) => {
    const { choices } = await both(
      'a.md',
      `- a\n- b${end}`,
      `- a\n- b\n- mine${end}`,
      `- a\n- b\n- theirs${end}`,
    );
    expect(await choices()).toMatchObject({
      theirs: `- a\n- b\n- theirs${end}`,
      both: `- a\n- b\n- mine\n- theirs${end}`,
    });
  });

  test('between two new paragraphs keeps both as paragraphs', async () => {
    const { choices } = await both('a.md', 'One.\n', 'One.\n\nMine.\n', 'One.\n\nTheirs.\n');
    expect((await choices()).both).toBe('One.\n\nMine.\n\nTheirs.\n');
  });

  test.each([
    ['a.py', (n: number) => `value_${n} = ${n}`, (n: number) => `value_${n} = compute(${n})`],
    ['a.py', (n: number) => `old${n}`, (n: number) => `new${n}`],
    ['a.md', (n: number) => `Line ${n} is old`, (n: number) => `Quite another sentence, number${n}`],
  ])('holds back one of six rewritten lines in %s', async (path, old, rewritten) => {
    const touched = old(3).replace(/old|value/, 'mine');
    const { canvas, choices } = await both(
      path,
      six(old),
      six((n) => (n === 3 ? touched : old(n))),
      six(rewritten),
    );
    expect(canvas.content).toBe(six((n) => (n === 3 ? touched : rewritten(n))));
    expect((await choices()).theirs).toBe(six(rewritten));
  });

  test('takes in all of a sentence that was mostly rewritten', async () => {
    const base = 'Teh plan stands. We will not ship on Monday because the tests fail.\n';
    const typed = base.replace('Monday', 'Monday morning');
    const written =
      'The plan stands. Since everything passes now, the release goes out and the tests pass.\n';
    const { choices } = await both('a.md', base, typed, written);
    expect(await choices()).toMatchObject({ mine: typed.replace('Teh', 'The'), theirs: written });
  });

  test('keeps a paragraph that the user is writing in and the agent deleted', async () => {
    const { choices } = await both(
      'a.md',
      'One.\n\nTwo here.\n\nThree.\n',
      'One.\n\nTwo here. Mine.\n\nThree.\n',
      'One.\n\nThree.\n',
    );
    expect(await choices()).toMatchObject({
      mine: 'One.\n\nTwo here. Mine.\n\nThree.\n',
      theirs: 'One.\n\nThree.\n',
    });
  });
});

describe('typing after the offer', () => {
  test('stays in the same paragraph, whatever is chosen', async () => {
    const { typeAfter, choices } = await both(
      'a.md',
      'On Monday we go.\n',
      'On Friday we go.\n',
      'On Sunday we go.\n',
    );
    typeAfter('go.', ' Later.');
    typeAfter('Friday', ' night');
    expect(await choices()).toMatchObject({
      mine: 'On Friday night we go. Later.\n',
      theirs: 'On Sunday night we go. Later.\n',
      both: 'On Friday night Sunday we go. Later.\n',
    });
  });

  test('stays as a paragraph where the agent deleted the rest of it', async () => {
    const { typeAfter, choices } = await both(
      'a.md',
      'One.\n\nTwo.\n\nThree.\n',
      'One.\n\nTwo. Mine.\n\nThree.\n',
      'One.\n\nThree.\n',
    );
    typeAfter('Mine.', ' Later.');
    expect((await choices()).theirs).toBe('One.\n\nLater.\n\nThree.\n');
  });

  test('stays in the very line of code that clashes', async () => {
    const { typeAfter, choices } = await both('a.py', 'x = 1\n', 'x = 2\n', 'x = 3\n');
    typeAfter('2', '  # later');
    expect(await choices()).toMatchObject({ theirs: 'x = 3  # later\n', both: 'x = 2  # later\nx = 3\n' });
  });

  test('stays when it comes while the review is open', async () => {
    const { workspace, id, canvas, typeAfter } = await both(
      'a.md',
      'On Monday we go.\n',
      'On Friday we go.\n',
      'On Sunday we go.\n',
    );
    const offer = await startReview(workspace, workspace.proposals(id)[0]);
    typeAfter('go.', ' Later.');
    const chosen = chosenText(offer, () => 'both');
    await Promise.all([finishReview(workspace, offer, chosen), finishReview(workspace, offer, chosen)]);
    expect(canvas.content).toBe('On Friday Sunday we go. Later.\n');
    expect(workspace.proposals(id)).toEqual([]);
  });
});

test('an offer goes with a branch, and is withdrawn when its change is undone', async () => {
  const session = await openSession(app);
  const { workspace, conversation } = session;
  const { id, hash } = (await workspace.write('a.py', 'a\nb\nc\n', { author: 'agent' })).change;
  await workspace.write('a.py', 'mine\nb\nc\n', { author: 'user' });
  const { change } = await workspace.write('a.py', 'theirs\nb\nC\n', { author: 'agent', base: hash! });
  const result = conversation.append(null, {
    kind: 'tool-result',
    callId: '1',
    tool: 'write_file',
    title: '',
    output: '',
    changes: [change],
  });
  const copy = (await openSession(app, await branch(app, session, result.id))).workspace;

  await workspace.undo([change]);
  expect(workspace.proposals(id)).toEqual([]);
  expect((await startReview(copy, copy.proposals(id)[0])).proposed).toBe('theirs\nb\nC\n');
});

test('a proposal of format 1, which names no places, can be reviewed', async () => {
  const { workspace, id, canvas, typeAfter } = await both(
    'a.md',
    'a\r\nb\r\n',
    'mine\r\nb\r\n',
    'a\r\nb\r\n',
  );
  const { volume } = workspace;
  const [base, hash] = await Promise.all([volume.putBlob(canvas.content), volume.putBlob('theirs\r\nb\r\n')]);
  volume.table.proposals.put({ id: `${id}.${hash}`, file: id, time: 1, hash, base, author: 'agent' });
  typeAfter('b', ' later');
  const offer = await startReview(workspace, workspace.proposals(id)[0]);
  await finishReview(workspace, offer, offer.proposed);
  expect(canvas.content).toBe('theirs\r\nb later\r\n');
});
