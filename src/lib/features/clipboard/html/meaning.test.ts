import fc from 'fast-check';
import katex from 'katex';
import { expect, test } from 'vitest';
import { escapeHtml, HtmlProse } from '$lib/export/html-prose';
import type { Block, Inline } from '$lib/markdown/nodes';
import { parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf } from '$lib/markdown/words';
import { PastedHtml } from './convert';

const convert = (html: string, plain?: string) => new PastedHtml(html, plain).convert().markdown;
const spans = (attributes: string, ...words: string[]) =>
  words.map((each) => `<span ${attributes}>${each}</span>`).join('');
const TABLE = '| 1 | 2 |\n| --- | --- |\n| 3 | 4 |';
const table = (whole: string, row: string, cell: string) =>
  `<div ${whole}><div>${spans(row, spans(cell, '1', '2'), spans(cell, '3', '4'))}</div></div>`;

test.each([
  [`<div style="display: flex">${spans('', 'Revenue', '12', '34')}</div>`, 'Revenue 12 34'],
  [`<div style="display: grid">Price${spans('', '5', '6')}</div>`, 'Price 5 6'],
  [`<div style="display: flex; flex-direction: column">${spans('', '5', '6')}</div>`, '5\n\n6'],
  [spans('style="display: block"', '5', '6'), '5\n\n6'],
  [spans('style="display: table-cell"', '5', '6'), '5 6'],
  [spans('role="cell"', '5', '6'), '5 6'],
  [spans('style="display: inline-block; margin: 0 8px"', 'a', 'b'), 'a b'],
  [spans('style="margin-right: 0.5rem"', '5', '6'), '5 6'],
  [spans('style="float: left"', '5', '6'), '5 6'],
  [`<i>${spans('style="padding: 2px 8px"', '5')}</i>6`, '*5* 6'],
  [table('role="table"', 'role="row"', 'role="cell"'), TABLE],
  [table('style="display: table"', 'style="display: table-row"', 'style="display: table-cell"'), TABLE],
  [`<div role="table">Sums<div role="row">${spans('role="cell"', '1', '2')}</div></div>`, 'Sums\n\n1 2'],
  [spans('style="display: inline-block"', 'H', 'i'), 'Hi'],
  [`${spans('style="float: left; margin-right: 6px"', 'O')}nce`, 'Once'],
  [`(${spans('style="padding: 4px"', 'tag')}), <code style="padding: 4px">id</code>s`, '(tag), `id`s'],
  ['<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp>字<rt>ji</rt></ruby>', '漢(kan)字(ji)'],
])('%s keeps apart only what was shown apart', (html, markdown) => expect(convert(html)).toBe(markdown));

test('the plain text tells the gaps of a box that was not copied', () => {
  expect(convert(spans('', 'Re', 'venue', '12', '34'), 'Revenue\n12\n34')).toBe('Revenue 12 34');
});

test.each([
  ['<mfrac><mi>a</mi><mi>b</mi></mfrac><mo>=</mo><msup><mi>x</mi><mn>2</mn></msup>', '\\frac{a}{b}=x^{2}'],
  ['<msup><mfenced><mi>a</mi><mi>b</mi></mfenced><mn>2</mn></msup>', '{(a,b)}^{2}'],
  ['<mfenced open="{" close="" separators=""><mi>a</mi><mi>b</mi></mfenced>', '\\{ab'],
  ['<mo>(</mo><mfrac linethickness="0"><mi>n</mi><mi>k</mi></mfrac><mo>)</mo>', '({n \\atop k})'],
  ['<mi>sin</mi><mo>&#x2061;</mo><mover><mi> x </mi><mo>¯</mo></mover>', '\\sin \\overline{x}'],
  ['<mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>', '{}_{6}^{14}{C}'],
  ['<mi mathvariant="double-struck">R</mi><mphantom><mn>1</mn></mphantom>', '\\mathbb{R}\\phantom{1}'],
  ['<menclose notation="updiagonalstrike"><mn>2</mn></menclose><mn>3</mn>', '\\cancel{2}3'],
  ['<semantics><mi>x</mi><annotation encoding="text/plain">ex</annotation></semantics>', 'x'],
])('the MathML %s becomes TeX', (mathml, tex) => {
  expect(convert(`<math>${mathml}</math>`)).toBe(`$${tex}$`);
  expect(() => katex.renderToString(tex)).not.toThrow();
});

test.each([
  ['<b>Note:</b>text', '**Note**:text'],
  ['来自<b>“企业版”</b>产品', '来自**“企业版”**产品'],
  ['来自<i>“企业版”</i>产品', '来自“*企业版*”产品'],
  ['a<s>(b)</s>c <b>d:</b> e', 'a(~~b~~)c **d:** e'],
  ['un<b>be<i>liev</i></b>able <b><i>so</i></b>', 'un**be*liev***able ***so***'],
  ['<b><a href="https://a.test/">link</a></b>s', '[**link**](https://a.test/)s'],
  ['<b>a</b><math display="block"><mi>x</mi></math><p>b</p>', '**a**\n\n$$x$$\n\nb'],
  ['a<br><b>b</b><br><span class="formula">$c$</span>', 'a\\\n**b**\\\n$c$'],
])('%s is written without entities', (html, markdown) => expect(convert(html)).toBe(markdown));

/** Each letter with the marks that it has, and any other character bare. */
const look = (words: string, marks: string[]) =>
  words.replace(/\p{L}/gu, (letter) => `${letter}<${[...marks].sort().join()}>`);
const lookOf = (node: Block | Inline, marks: string[]): string =>
  node.kind === 'text'
    ? look(node.text, marks)
    : childNodesOf(node)
        .map((child) => lookOf(child, node.kind === 'paragraph' ? marks : [...marks, node.kind]))
        .join('');

test('any run of marks shows the same words, and each letter keeps its marks', () => {
  const words = fc.constantFrom('a', 'b:', '(c)', '甲', '“乙”', '丙。', 'd e', '!', 'f, g', '*', '🙂');
  const runs = fc.array(fc.tuple(words, fc.subarray(['del', 'em', 'strong'])), { maxLength: 5 });
  fc.assert(
    fc.property(runs, (pieces) => {
      const html = pieces.map(([text, tags]) =>
        tags.reduce((inner, tag) => `<${tag}>${inner}</${tag}>`, escapeHtml(text)),
      );
      const markdown = convert(html.join(''));
      const shown = parseMarkdown(markdown).map((block) => lookOf(block, []));
      expect(shown.join(''), markdown).toBe(pieces.map(([text, tags]) => look(text, tags)).join(''));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['<ol reversed><li>c<li>b<li>a</ol>', [3, 2, 1]],
  ['<ol reversed start="10"><li>c<li>b</ol>', [10, 9]],
  ['<ol><li>a<li value="7">b<li>c</ol>', [1, 7, 8]],
])('%s keeps its numbers', (html, numbers) => {
  const shown = parseMarkdown(convert(html)).flatMap((block) =>
    block.kind === 'list' ? block.items.map((_, index) => block.start! + index) : [],
  );
  expect(shown).toEqual(numbers);
});

test('a checkbox that was copied as a character is a task again', () => {
  expect(convert('<ul><li>☑ <b>a</b><ul><li><p>☐ b</p></ul><li>c ☑</ul>')).toBe(
    '- [x] **a**\n  - [ ] b\n- c ☑',
  );
});

test('an exported page gives back its tasks, alignment and languages', async () => {
  const markdown =
    '- [x] a\n- [ ] b\n\n| a | b | c |\n| --- | :-: | --: |\n| 1 | 2 | 3 |\n\n```python\nx\n```';
  expect(convert(await new HtmlProse(async () => undefined).write(parseMarkdown(markdown)))).toBe(markdown);
});
