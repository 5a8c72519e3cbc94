import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LIMITS } from './limits';
import { parseMarkdown } from './parse';
import { MarkdownStream } from './stream';
import { childNodesOf } from './words';

const PIECES = [
  ...['\n', '\n', '\n\n', ' ', '    ', 'a', '字', '> ', '- ', '1. ', '# ', '===', '```', '```md', '|', '|-|'],
  ...['*', '**', '_', '~~', '`', '[', ']', '](', ')', '![', '<', '<a ', '<!--', '&', '\\', '[a]', '[a]: b'],
  ...['$', '$$', '$ ', '\\(', '\\[', '\\begin{array}', '[^1]', '[^1]: ', '[a](#a)', 'http://', 'www.a', '@'],
];
const unit = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 5 }).map((all) => all.join(''));

/** Counts the characters that are read, whether one at a time, by a search or by a pattern. */
function workOf(run) {
  const { charCodeAt, indexOf } = String.prototype;
  const { exec } = RegExp.prototype;
  let work = 0;
  String.prototype.charCodeAt = function (index) {
    work++;
    return charCodeAt.call(this, index);
  };
  String.prototype.indexOf = function (sought, from = 0) {
    const found = indexOf.call(this, sought, from);
    work += (found < 0 ? this.length : found) - from;
    return found;
  };
  RegExp.prototype.exec = function (text) {
    const from = this.global || this.sticky ? this.lastIndex : 0;
    const match = exec.call(this, text);
    work += 1 + (match ? match.index + match[0].length - from : this.global ? text.length - from : 0);
    return match;
  };
  try {
    run();
  } finally {
    Object.assign(String.prototype, { charCodeAt, indexOf });
    RegExp.prototype.exec = exec;
  }
  return work;
}

/** The work for each character of a text, against that of one a quarter as long. Quadratic work gives four. */
function growth(textOf, length) {
  const [short, long] = [textOf(length), textOf(4 * length)].map(
    (text) => workOf(() => parseMarkdown(text)) / text.length,
  );
  return long / short;
}

const fill = (unit, length) => unit.repeat(Math.ceil(length / unit.length));

function staircase(mark, length) {
  const depth = Math.ceil(Math.sqrt((2 * length) / mark.length));
  return Array.from({ length: depth }, (_, line) => `${mark.repeat(depth - line)}a`).join('\n');
}

it('does work in proportion to the length, whatever is repeated or nested', () => {
  const shapes = fc.constantFrom(
    (first, second, length) => first + fill(second, length),
    (first, second, length) => `${fill(first, length / 2)}a${fill(second, length / 2)}`,
    (first, _, length) => staircase(first, length),
  );
  fc.assert(
    fc.property(shapes, unit, unit, (shape, first, second) => {
      expect(growth((length) => shape(first, second, length), 1000)).toBeLessThan(2);
    }),
    { seed: 16, numRuns: 150 },
  );
});

it.each([
  ['quotes that step down', (length) => staircase('> ', length)],
  ['quotes that a plain line ends', (length) => fill('> # a\nb\n', length)],
  [
    'short rows under a wide header',
    (length) => `${fill('|a', length / 4)}\n${fill('|-', length / 4)}${fill('\na', length / 2)}`,
  ],
])('does so for %s', (_, textOf) => {
  expect(growth(textOf, 2000)).toBeLessThan(2);
});

it('streams for the work of a fixed number of parses, however small the steps', () => {
  fc.assert(
    fc.property(unit, unit, (first, second) => {
      const text = first + fill(second, 8000);
      const stream = new MarkdownStream();
      stream.update(text.slice(0, 7000), true);
      const streamed = workOf(() => {
        for (let end = 7000; end < text.length; end += 10) stream.update(text.slice(0, end), true);
      });
      // Parsing the open end on each of these updates would cost a hundred.
      expect(streamed / workOf(() => parseMarkdown(text))).toBeLessThan(15);
    }),
    {
      seed: 16,
      numRuns: 15,
      examples: [
        ['a', ' **b**'],
        ['>', ' a\n>'],
        ['- a', '\n  - b'],
      ],
    },
  );
});

it.each([staircase('> ', 5000), `${'- '.repeat(5000)}a`, `${'*'.repeat(5000)}a${'*'.repeat(5000)}`])(
  'shows what is nested too deep as plain text (%#)',
  (source) => {
    const depthOf = (nodes) => Math.max(0, ...nodes.map((node) => 1 + depthOf(childNodesOf(node))));
    const blocks = parseMarkdown(`${source}\n\nAfter`);
    expect(depthOf(blocks)).toBeLessThanOrEqual(LIMITS.depth + 2);
    expect(JSON.stringify(blocks[0])).toMatch(/> > a|- - a|\*\*a\*\*/);
    expect(blocks.at(-1)).toEqual(parseMarkdown('After')[0]);
  },
);

it('shows an overlong paragraph as plain text, but not for the size of a picture', () => {
  const long = fill('**a** ', LIMITS.inline + 10).trim();
  expect(parseMarkdown(long)[0].children).toEqual([{ kind: 'text', text: long }]);
  const picture = `![a](data:image/png;base64,${fill('A', 2 * LIMITS.inline)})`;
  expect(parseMarkdown(picture)[0].children[0].kind).toBe('data-image');
});
