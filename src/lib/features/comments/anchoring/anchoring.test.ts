import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withHandle } from '$lib/base/pool';
import { copyFiles } from '$lib/workspace/revisions/copy-files';
import { openApp, openSession } from '../../../../../tests/support/memory-app';
import { agentEdits, openForReview } from '../../../../../tests/support/reviewing';
import { addThread, threadsIn } from '../threads';

const app = await openApp();

/** A file with a comment on the part of `marked` that is in «». */
async function commented(marked: string, path = 'a.md') {
  const { workspace } = await openSession(app);
  const plain = (text: string) => text.replace(/[«»]/g, '');
  const { id } = (await workspace.write(path, plain(marked), { author: 'user' })).change;
  await addThread(workspace, id, { from: marked.indexOf('«'), to: marked.indexOf('»') - 1 }, { text: 'Hm.' });
  const shown = async (where = workspace) => {
    const text = await where.readText(id);
    const [{ from, to }] = await threadsIn(where, id, text);
    return from === undefined ? text : `${text.slice(0, from)}«${text.slice(from, to)}»${text.slice(to)}`;
  };
  return {
    workspace,
    shown,
    write: (text: string) => workspace.write(path, plain(text), { author: 'agent' }),
    type: (at: number, removed: number, inserted = '') =>
      withHandle(workspace.openCanvas(id), ({ text }) => {
        text.delete(at, removed);
        text.insert(at, inserted);
      }),
    async shownInCopy() {
      await workspace.checkpoint();
      const copy = (await openSession(app)).workspace;
      copyFiles(workspace.volume, copy.volume, [{ id, path, hash: workspace.get(id).revision.hash }]);
      return shown(copy);
    },
  };
}

describe('after each version that the agent writes, the comment is where the marks are', () => {
  test.each([
    ['text around it', 'The «fox» runs.\n', '# Title\n\nSee: the quick «fox» runs far.\n'],
    ['a word inside', 'A «quick brown fox» runs.\n', 'A «quick red fox» runs.\n'],
    ['its last word', 'A «quick brown fox» runs.\n', 'A «quick brown hare» runs.\n'],
    ['a corrected figure', 'It opened in «1887» to crowds.\n', 'It opened in «1889» to crowds.\n'],
    [
      'deleted and back',
      'One.\n\nThe «fox» runs.\n\nTwo.\n',
      'One.\n\nTwo.\n',
      'One.\n\nThe «fox» runs.\n\nTwo.\n',
    ],
    [
      'an unrelated sentence in its place',
      'One.\n\n«The fox runs.»\n\nTwo.\n',
      'One.\n\nPrices rose.\n\nTwo.\n',
    ],
    [
      'a like paragraph takes its place',
      'Intro.\n\nThe «fox» runs.\n\nThe fox sleeps.\n',
      'Intro.\n\nThe fox sleeps.\n',
    ],
    [
      'a like sentence takes its place',
      'Intro. The «fox» runs. The fox sleeps.\n',
      'Intro. The fox sleeps.\n',
    ],
    ['like paragraphs swap', 'The «fox» runs.\n\nThe fox sleeps.\n', 'The fox sleeps.\n\nThe «fox» runs.\n'],
    ['its twin is left', 'A.\n\n«Mind the gap.»\n\nB.\n\nMind the gap.\n', 'A.\n\nB.\n\nMind the gap.\n'],
    ['its twin goes', 'A.\n\nMind the gap.\n\nB.\n\n«Mind the gap.»\n', 'A.\n\nB.\n\n«Mind the gap.»\n'],
    ['the word turns up elsewhere', 'The «fox» runs.\n\nEnd.\n', 'End.\n', 'End.\n\nA fox is a dog.\n'],
    ['a like item is left', 'Item «1» is ready\nItem 2 is ready\n', 'Item 2 is ready\n'],
    [
      'a whole rewrite',
      '# A\n\nThe moon «pulls the whole sea towards it» daily.\n\nEnd.\n',
      '# Tides\n\nA new start.\n\nTwice a day our satellite «pulls the whole sea towards it», slowly.\n\nGoodbye.\n',
    ],
    [
      'a reworded sentence',
      'One. «The moon pulls the sea towards it». Two.\n',
      'One. «It is the moon that draws the sea towards it». Two.\n',
    ],
    [
      'other line breaks',
      'The moon «pulls the sea\ntowards it» daily.\n',
      'The moon «pulls\nthe sea towards it» daily.\n',
    ],
    ['Windows line ends', 'One\r\nTwo «fox»\r\n', 'Zero\r\nOne\r\nTwo «fox»\r\n'],
    ['no spaces', '今天天气«很好»。明天很好。', '他说今天天气«很好»。明天很好。'],
    ['an emoji', 'A «😀 face» here.\n', 'Gone.\n', 'A «😀 face» here.\n'],
    [
      'reworded, then restored',
      'A «quick brown fox» runs.\n',
      'A «quick fox» runs.\n',
      'No.\n',
      'A «quick brown fox» runs.\n',
    ],
  ])('%s', async (_, first, ...versions) => {
    const file = await commented(first);
    for (const version of versions) {
      await file.write(version);
      // The first copy is made before the thread has been looked for in this version.
      expect(await file.shownInCopy()).toBe(version);
      expect(await file.shown()).toBe(version);
      expect(await file.shownInCopy()).toBe(version);
    }
  });

  test.each([
    [
      'total = 0\nfor x in xs:\n    «total» += x\nprint(total)\n',
      'total = 0\nfor x in xs:\n    «total» += abs(x)\nprint(total)\n',
    ],
    ['a = 1\n«area = width + height»\nb = 2\n', 'a = 1\n«area = width * height»\nb = 2\n'],
    ['def a():\n    «return 0»\n\ndef b():\n    return 0\n', 'def b():\n    return 0\n'],
  ])('in code: %j', async (first, version) => {
    const file = await commented(first, 'a.py');
    await file.write(version);
    expect(await file.shownInCopy()).toBe(version);
    expect(await file.shown()).toBe(version);
  });
});

test('a copy follows a passage through several revisions in which nobody looked for it', async () => {
  const file = await commented('One.\n\nA «quick brown fox» runs.\n');
  const last = 'Zero.\n\nOne.\n\nA «slow red hare» runs.\n';
  for (const text of ['One.\n\nA quick red fox runs.\n', 'One.\n\nA slow red fox runs.\n', last])
    await file.write(text);
  expect(await file.shownInCopy()).toBe(last);
});

describe.each([true, false])('Revert and its Undo take a comment along (looked for between: %s)', (looks) => {
  test.each([
    ['One. It opened in «1887» to crowds.\n', 'One. It opened in «1889» to crowds.\n'],
    ['A «quick brown fox» runs.\n', 'A «quick brown hare» runs.\n'],
    ['One.\n\nThe «fox» runs.\n\nThe fox sleeps.\n', 'One.\n\nThe fox sleeps.\n'],
    ['One. «The fox runs.» Two.\n', 'One. «Prices rose sharply». Two.\n'],
    ['The sea is calm. The «sea» is wide and deep.\n', 'The sea is calm. Nothing more need be said.\n'],
  ])('%j', async (first, edited) => {
    const { workspace, shown } = await commented(first);
    const file = await openForReview(workspace, 'a.md');
    await agentEdits(workspace, 'a.md', () => edited.replace(/[«»]/g, ''));
    const between = looks && (await shown());
    await file.review.revert();
    expect(await shown()).toBe(first);
    file.history.undo();
    expect(await shown()).toBe(between || edited);
    await file.close();
  });
});

test('typing inside a passage extends it, and typing at its ends does not', async () => {
  const file = await commented('A «red fox» runs.');
  await file.type(9, 0, ' cub');
  await file.type(6, 0, 'little ');
  await file.type(2, 0, 'big ');
  expect(await file.shown()).toBe('A big «red little fox» cub runs.');
});

test('a paragraph that is cut and pasted takes its comment past an identical one', async () => {
  const file = await commented('Mind the «gap».\n\nMind the gap.\n\n');
  await file.type(0, 15);
  expect(await file.shown()).toBe('Mind the gap.\n\n');
  await file.type(15, 0, 'Mind the gap.\n\n');
  expect(await file.shown()).toBe('Mind the gap.\n\nMind the «gap».\n\n');
  expect(await file.shownInCopy()).toBe('Mind the gap.\n\nMind the «gap».\n\n');
});

test('a passage that is deleted a letter at a time comes back whole', async () => {
  const file = await commented('A «red fox» runs.');
  for (let at = 8; at >= 2; at--) {
    await file.type(at, 1);
    await file.shown();
  }
  expect(await file.shown()).toBe('A  runs.');
  await file.write('A red fox runs.');
  expect(await file.shown()).toBe('A «red fox» runs.');
});

test('through any edits, a comment is on its own occurrence of a word that every paragraph has', async () => {
  const step = fc.record({
    kind: fc.constantFrom('move', 'remove', 'put back', 'add', 'extend'),
    by: fc.constantFrom('user', 'agent'),
    at: fc.nat(),
    to: fc.nat(),
  });
  const scene = fc.tuple(fc.constantFrom('a.md', 'a.py'), fc.nat(3), fc.array(step, { maxLength: 8 }));
  await fc.assert(
    fc.asyncProperty(scene, async ([path, own, steps]) => {
      let count = 0;
      const paragraph = (word = 'fox') => `The ${word} saw thing${count++} today. Mind the gap.\n\n`;
      const paragraphs = [0, 1, 2, 3].map((at) => paragraph(at === own ? '«fox»' : 'fox'));
      const removed: string[] = [];
      const file = await commented(paragraphs.join(''), path);
      for (const { kind, by, at, to } of steps) {
        const splice = async (index: number, length: number, text = '') => {
          const size = (list: string[]) => list.join('').replace(/[«»]/g, '').length;
          const [start, taken] = [size(paragraphs.slice(0, index)), paragraphs.splice(index, length)];
          if (text) paragraphs.splice(index, 0, text);
          if (by === 'user') await file.type(start, size(taken), text.replace(/[«»]/g, ''));
          return taken;
        };
        const [index, gap] = [at % (paragraphs.length || 1), () => to % (paragraphs.length + 1)];
        if (kind === 'remove' || kind === 'move') removed.push(...(await splice(index, 1)));
        if (kind === 'put back' || kind === 'move') await splice(gap(), 0, removed.pop());
        if (kind === 'add') await splice(gap(), 0, paragraph());
        if (kind === 'extend' && paragraphs[index])
          await splice(index, 1, `Word${count++}. ${paragraphs[index]}`);
        if (by === 'agent') await file.write(paragraphs.join(''));
        expect(await file.shown()).toBe(paragraphs.join(''));
      }
      expect(await file.shownInCopy()).toBe(paragraphs.join(''));
    }),
    { seed: 7, numRuns: Number(process.env.ANCHOR_RUNS ?? 40) },
  );
});
