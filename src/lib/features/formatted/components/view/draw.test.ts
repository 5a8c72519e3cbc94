import { ensureSyntaxTree } from '@codemirror/language';
import {
  EditorSelection,
  EditorState,
  RangeSet,
  StateField,
  type Extension,
  type TransactionSpec,
} from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { filePath } from '$lib/markdown/addresses';
import type { Block, Inline } from '$lib/markdown/nodes';
import { parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf } from '$lib/markdown/words';
import { shownAsSource } from '$lib/ui/canvas/editor/shown-as-source';
import { EVERY_PART, markdownEdits } from '../../../../../../tests/support/samples/article';
import { definitions } from '../../syntax/definitions';
import { markdown } from '../../syntax/language';
import { addressOf } from '../../syntax/links';
import { CodeColours } from './code';
import { cursors } from './cursors';
import { draw } from './draw';
import { Label } from './drawing';
import { nodeWidgets, widgets } from './widgets';

const FIGURES = [
  nodeWidgets.of({ node: 'InlineMath', widget: () => new Label('<math>'), atCursor: 'source' }),
  nodeWidgets.of({ node: 'BlockMath', widget: () => new Label('<math>'), atCursor: 'both' }),
  nodeWidgets.of({ node: 'Table', widget: () => new Label('<table>'), atCursor: 'widget' }),
  nodeWidgets.of({
    node: 'Image',
    widget: (node, state) => (filePath(addressOf(state, node) ?? '') ? new Label('<picture>') : undefined),
    atCursor: 'both',
  }),
];

function parsed(state: EditorState, spec: TransactionSpec = {}): EditorState {
  const next = state.update(spec).state;
  ensureSyntaxTree(next, next.doc.length, Infinity);
  return next.update().state;
}

function stateOf(doc: string, extension: Extension = []): EditorState {
  const extensions = [
    EditorState.lineSeparator.of('\n'),
    markdown,
    definitions,
    cursors,
    widgets,
    FIGURES,
    extension,
  ];
  return parsed(EditorState.create({ doc, extensions }));
}

function focused(state: EditorState, anchor: number): EditorState {
  const effects = state.facet(EditorView.focusChangeEffect).flatMap((effect) => effect(state, true) ?? []);
  return state.update({ selection: EditorSelection.cursor(anchor), effects }).state;
}

/** The words on screen. Each is followed by the tags that it is in, as in `bold(strong)`. */
function shown(state: EditorState): string {
  const { doc } = state;
  const lines = Array.from({ length: Math.min(doc.lines, 200) }, (_, index) => doc.line(index + 1));
  const viewport = { from: 0, to: lines.at(-1)?.to ?? 0 };
  const drawn = draw(state, lines, viewport, new CodeColours(() => undefined));
  let text = '';
  RangeSet.spans([state.field(widgets), drawn], 0, viewport.to, {
    span: (from, to, active) =>
      void (text += tagged(
        doc.sliceString(from, to),
        active.flatMap(({ spec }) => spec.tagName ?? []),
      )),
    point: (_from, _to, { spec }) => void (text += spec.widget instanceof Label ? spec.widget.text : ''),
  });
  return tidy(text);
}

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();
const tagged = (text: string, tags: string[]): string =>
  tags.length > 0 ? `${text}(${tags.toSorted().join()})` : text;

/** The same for Preview. */
function previewed(node: Block | Inline, tags: string[] = []): string {
  const { kind } = node;
  if (kind === 'text' || kind === 'source') return tagged(node.text, tags);
  if (kind === 'code') return 'code' in node ? `\n${node.code}\n` : tagged(node.text, [...tags, 'code']);
  if (kind === 'math' || kind === 'table') return `<${kind}>`;
  if (kind === 'file-image') return '<picture>';
  if (kind === 'break') return '\n';
  if (kind === 'footnote-link') return `[${node.number}]`;
  const tag = kind.endsWith('link') ? ['a'] : ['strong', 'em', 'del'].filter((name) => name === kind);
  const isInline = 'children' in node;
  return childNodesOf(node)
    .map((child) => previewed(child, [...tags, ...tag]))
    .join(isInline ? '' : '\n');
}

function expectSameAsPreview(text: string): void {
  const preview = parseMarkdown(text.replace('\ufeff', '')).map((block) => previewed(block));
  // Text in one pair of tags may come in several pieces.
  const joined = (words: string): string => words.replace(/(\([a-z,]+\))(?=[^\s()]*\1)/g, '');
  expect(joined(shown(stateOf(text)).replace('\ufeff', ''))).toBe(joined(tidy(preview.join('\n'))));
}

test.each([
  '# One\n## Two ##\nThree\n===\n\nFour\n---',
  '\ufeff# After a byte order mark',
  '**a** *b* ***c*** ~~d~~ `e` snake_case_name 2 * 3 * 4 ~one~',
  '潮は**「月」**が、~~「日」~~も',
  'From $5 to $10, $5-$10, 5 $ - 10 $ and $HOME/$USER',
  '$a_1 * b_2 * c$, $n$th, \\(x\\), \\[y = 1\\], $$z$$ and \\[1\\]',
  'Text\n$$\n- a\n\n+ b\n$$\nmore',
  '$$ is the process id\n\nand $$ again',
  '> $$\n> a\n> $$\n\n- \\[\n  b = c\n  \\]',
  '\\begin{align}\na &= b\n\\end{align}',
  'A[^b] B[^1] C[^none] [^a-z]\n\n[^b]: First\n  goes on\n[^1]: Second',
  '[a](https://a.test "T") [b][R] [r] [c][none] [none] [[1]](https://a.test)\n\n> text',
  '[a](javascript:alert(1)) [b](my notes.md) ![c](my chart.png) <https://a.test> <tel:1>',
  'https://a.test/a_b_c. (www.a.test) me@a.test react@18.2.0 见https://a.test/x。好',
  '![remote](https://a.test/a.jpg) [![badge](https://a.test/b.svg)](https://a.test)',
  '\\*a\\* &amp; &#35; &nosuch; <b>raw</b> <!-- note -->',
  '<div>\n**raw**\n</div>',
  '- a\n  - b\n\n    c\n- [x] d\n\n3. e\n4. f\n\n> g\nlazy\n> > h',
  '```\n**code**\n```\n\n    indented *code*',
  '| a | b |\n|---|---|\n| 1 | 2 |',
  'See [1][2](https://a.test) and ~~~~ or ~~this~~',
])('shows the words that Preview shows: %j', expectSameAsPreview);

test('shows the words that Preview shows, in untidy text', () => {
  const piece = fc.constantFrom(
    ...[
      'word',
      '日本',
      ' ',
      ' ',
      '**b**',
      '*i*',
      '_',
      '~~s~~',
      '`c`',
      '$x$',
      '$5',
      '[1]',
      '(a)',
      '.',
      '"',
      '<',
      '!',
    ],
    ...['[a](b.md)', '![a](a.png)', ' https://a.test/x ', '&amp;', '\\*'],
  );
  const line = fc
    .tuple(fc.constantFrom('', '', '\n', '# ', '- ', '  - ', '1. ', '> '), fc.array(piece, { maxLength: 5 }))
    .map(([mark, pieces]) => `${mark}a ${pieces.join('')}`);
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 4 }), (lines) =>
      expectSameAsPreview(lines.join('\n')),
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('a reference finds its definition, and a Markdown block holds its own fences', () => {
  expect(shown(stateOf('[a][R] [r]\n\n[r]: https://a.test'))).toBe('a(a) r(a) [r]: https://a.test');
  expect(shown(stateOf('```md\n```js\n*a*\n```\n*b*\n```\n*c*'))).toBe('Markdown ```js *a* ``` *b* c(em)');
});

describe('marks appear', () => {
  const state = stateOf('# A\n\n*b* and $c$ and [d](e.md)\n\n- f');

  test.each([
    [3, '# A b(em) and <math> and d(a) f'],
    [6, 'A *(em)b(em)*(em) and <math> and d(a) f'],
    [14, 'A b(em) and $c$ and d(a) f'],
    [22, 'A b(em) and <math> and [d(a)](e.md) f'],
    [32, 'A b(em) and <math> and d(a) - f'],
    [34, 'A b(em) and <math> and d(a) f'],
  ])('only where the cursor is, at %d', (position, text) => {
    expect(shown(focused(state, position))).toBe(text);
  });

  test('nowhere without the focus, unless Find has selected something', () => {
    const selection = EditorSelection.single(14, 15);
    expect(shown(state.update({ selection }).state)).toContain('<math>');
    expect(shown(state.update({ selection, userEvent: 'select.search' }).state)).toContain('$c$');
  });

  test('where another extension has a mark that would be lost', () => {
    const mark = Decoration.mark({});
    const marks = StateField.define<DecorationSet>({
      create: () => Decoration.none,
      update: (value, { selection }) =>
        selection ? Decoration.set(mark.range(selection.main.from, selection.main.to)) : value,
      provide: (field) => shownAsSource.from(field),
    });
    const plain = stateOf('a $bc$ [d](e.md) f', marks);
    const marked = (anchor: number, head: number): string =>
      shown(plain.update({ selection: { anchor, head } }).state);
    expect(marked(3, 4)).toBe('a $bc$ d(a) f');
    expect(marked(11, 12)).toBe('a <math> d(a)](e.md) f');
    expect(marked(0, 18)).toBe('a <math> d(a) f');
  });
});

test('after any edits, the document looks as if it had just been opened', () => {
  fc.assert(
    fc.property(markdownEdits, (edits) => {
      let state = focused(stateOf(EVERY_PART.repeat(2)), 0);
      for (const { at, remove, insert } of edits) {
        const from = Math.floor(at * state.doc.length);
        const changes = { from, to: Math.min(state.doc.length, from + remove), insert };
        state = parsed(state, { changes, selection: { anchor: from } });
      }
      const fresh = focused(stateOf(state.doc.toString()), state.selection.main.head);
      expect(state.field(definitions)).toEqual(fresh.field(definitions));
      expect(shown(state)).toBe(shown(fresh));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([
  ['deep quotes', `${'> '.repeat(1000)}end`],
  ['deep lists', `${'- '.repeat(1000)}end`],
  ['deep footnotes', `${'[^a]: '.repeat(1000)}end`],
  ['deep emphasis', `${'*a '.repeat(1000)}end${' a*'.repeat(1000)} end`],
  ['one line of 4 MB', `${'**a** $b$ '.repeat(400_000)}end`],
  ['closers without openers', `${'a* b] '.repeat(16_000)}end`],
  ['an open bracket before many lines', `[end\n${'a\n'.repeat(100_000)}`],
  ['formulas that never close', `end\n${'\\[ a\n'.repeat(2000)}`],
])('%s can be drawn, and lose no words', (_, text) => {
  expect(shown(stateOf(text))).toContain('end');
});
