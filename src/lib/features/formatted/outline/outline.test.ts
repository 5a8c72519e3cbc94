import { ChangeSet, Text } from '@codemirror/state';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Span } from '../syntax/sections';
import { markdown } from '../syntax/language';
import { headingsOf } from './headings';
import { WordCounter } from './word-counter';

const textOf = (source: string): Text => Text.of(source.split('\n'));

/** The count, and how many parts were read for it. */
function count(counter: WordCounter, doc: Text, span?: Span): { words: number; parts: number } {
  const steps = counter.count(doc, span);
  for (let parts = 0; ; parts++) {
    const step = steps.next();
    if (step.done) return { words: step.value, parts };
  }
}

test.each([
  ['', 0],
  ['# One **t**wo\n\n- [x] three\n1. four\n\n---\n\n> five', 5],
  ['[one two](https://a.test/b-c "no title") ![no alt](p.png) [three][r]\n\n[r]: https://a.test', 3],
  ["It's well-known—really, 3.5 % & more", 5],
  ['| one | two |\n|:--|--:|\n|three<br>four|five|', 5],
  ['one[^note] $a + b$\n\n$$\nx = y\n$$\n\n[^note]: two', 2],
  ['```js\nlet one\n```\n\n```mermaid\ngraph TD\n```', 2],
  ['---\ntitle: not counted\n---\n\none', 1],
  ['你好，世界。Easel です', 7],
  ['안녕하세요 세계 שלום עולם', 4],
  ['ฉันรักแมว', 3],
])('%j has %i words', (source, words) => {
  expect(count(new WordCounter(), textOf(source)).words).toBe(words);
});

const PAGE = `## A heading\n\n${'Some **bold** words here. '.repeat(20)}\n\n- one\n- two\n\n\`\`\`mermaid\na\n\nb\n\`\`\`\n\n`;

test('a key in a long document has one part read again, and a selection none', () => {
  const [counter, doc] = [new WordCounter(), textOf(PAGE.repeat(200))];
  expect(count(counter, doc).words).toBe(84 * 200);
  expect(count(counter, doc, { from: PAGE.length, to: PAGE.length * 101 })).toEqual({
    words: 8400,
    parts: 0,
  });
  const changes = ChangeSet.of({ from: PAGE.length * 99 + 14, insert: 'new ' }, doc.length);
  counter.change(changes);
  expect(count(counter, changes.apply(doc))).toEqual({ words: 84 * 200 + 1, parts: 1 });
});

test('after any edits, the count is that of a fresh start', () => {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(30),
    fc.constantFrom('', 'x y', '\n\n', '\n```\n', '\n```mermaid\n'),
    fc.boolean(),
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 5 }), (edits) => {
      const counter = new WordCounter();
      let doc = textOf(PAGE.repeat(12));
      for (const [at, length, insert, pauses] of edits) {
        if (pauses) count(counter, doc);
        const from = at % (doc.length - length);
        const changes = ChangeSet.of({ from, to: from + length, insert }, doc.length);
        counter.change(changes);
        doc = changes.apply(doc);
      }
      expect(count(counter, doc).words).toBe(count(new WordCounter(), doc).words);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('the outline has the words of the headings, and nothing from code', () => {
  const source = '# The *first*[^1]\n\n```\n# no\n```\n\nSecond\n---\n\n#\n\n> ### [Third](u) ##';
  expect(headingsOf(textOf(source), markdown.parser.parse(source))).toMatchObject([
    { level: 1, title: 'The first', from: 0 },
    { level: 2, title: 'Second' },
    { level: 3, title: 'Third' },
  ]);
});
