import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseMarkdown } from './parse';
import { MarkdownStream } from './stream';

const LINES = [
  ...['', '', '', '', ' ', 'Plain words', 'a **bold', 'end** and `code`', '含**「重点」**内容', '$x$ for $5'],
  ...[
    '# Title',
    '===',
    '---',
    '> quote',
    '> - quoted item',
    '    indented',
    '\ttabbed',
    '<div>',
    '<!--',
    '-->',
  ],
  ...[
    '- item',
    '- [x] done',
    '-',
    '* star',
    '  - nested',
    '  more',
    '1. one',
    '12) twelve',
    '- a\n- b\n- c\n- d',
  ],
  ...['```', '```python', '```markdown', '````', '  ```', '~~~', '$$', '$$a$$', '\\[', '\\]', '$$ b'],
  ...[
    '| a | b |',
    '|---|--:|',
    '| $a|b$ | c |',
    'a | b\n-|-\n1|2\n3|4\n5|6\n7|8',
    '[ref]',
    'a[^1] [b](#title)',
    '[^1]: note',
    '\\begin{cases}',
    '\\end{cases}',
    '[ref]: https://example.com',
  ],
];

function feed(stream, text, steps) {
  for (let end = 0, turn = 0; end < text.length; turn++) {
    end += steps[turn % steps.length];
    stream.update(text.slice(0, end), true);
  }
}

it('ends with what one pass gives, however the text is cut', () => {
  const lines = fc.array(fc.constantFrom(...LINES), { maxLength: 30, size: 'max' });
  const steps = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 });
  fc.assert(
    fc.property(lines, fc.constantFrom('\n', '\r\n'), steps, (lines, lineEnd, steps) => {
      const text = lines.join(lineEnd);
      const stream = new MarkdownStream();
      feed(stream, text, steps);
      expect(stream.update(text, false)).toEqual(parseMarkdown(text));
    }),
    { seed: 7, numRuns: 400 },
  );
});

it.each([
  ['paragraphs', 'words\n\n'.repeat(20), (blocks) => blocks[10]],
  ['list items', '- item\n'.repeat(20), (blocks) => blocks[0].items[10]],
  ['table rows', `a|b\n-|-\n${'1|2\n'.repeat(20)}`, (blocks) => blocks[0].rows[10]],
])('does not parse finished %s again', (_, text, pick) => {
  const stream = new MarkdownStream();
  feed(stream, text, [5]);
  expect(pick(stream.update(text, true))).toBe(pick(stream.update(`${text}more`, true)));
});

it('shows every word of a long open block at once, and ends a long fence on time', () => {
  const [quote, code] = [`> ${'word '.repeat(2000)}`, `\`\`\`\n${'line\n'.repeat(2000)}`];
  const stream = new MarkdownStream();
  stream.update(quote, true);
  expect(JSON.stringify(stream.update(`${quote}latest`, true))).toContain('latest');
  stream.update(code, true);
  const ended = `${code}\`\`\`\nAfter`;
  expect(stream.update(ended, true)).toEqual(parseMarkdown(ended));
});

it('closes open marks while streaming, and only then', () => {
  const stream = new MarkdownStream();
  expect(stream.update('a **bo', true)).toEqual(parseMarkdown('a **bo**'));
  expect(stream.update('a **bo', false)).toEqual(parseMarkdown('a **bo'));
  expect(stream.update('see [this](https://exa', true)).toEqual(parseMarkdown('see this'));
});

it('starts again when the text is replaced', () => {
  const stream = new MarkdownStream();
  feed(stream, 'one\n\ntwo\n\nthree\n', [3]);
  expect(stream.update('four', true)).toEqual(parseMarkdown('four'));
});
