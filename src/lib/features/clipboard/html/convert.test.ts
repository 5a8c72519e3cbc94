import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeHtml } from '$lib/export/html-prose';
import type { Block, Inline } from '$lib/markdown/nodes';
import { parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf } from '$lib/markdown/words';
import { PastedHtml, type ConvertOptions } from './convert';

const convert = (html: string, options?: ConvertOptions) => new PastedHtml(html).convert(options).markdown;

const wordItem = (list: string, level: number, marker: string, words: string) =>
  `<p class=MsoListParagraphCxSpMiddle style='text-indent:-.25in;mso-list:${list} level${level} lfo1'><![if !supportLists]><span
style='font-family:"Courier New"'><span style='mso-list:Ignore'>${marker}<span style='font:7.0pt "Times New Roman"'>&nbsp;&nbsp;
</span></span></span><![endif]>${words}<o:p></o:p></p>\n\n`;

const WORD = `<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><style><!-- p.MsoNormal {margin:0} --></style>
<!--[if gte mso 9]><xml><o:OfficeDocumentSettings/></xml><![endif]--></head><body lang=EN-US><!--StartFragment-->
<p class=MsoTitle>Harvest<o:p></o:p></p>
<p class=MsoNormal>It was <b>very </b><b><i>good</i></b>,
they said.<a style='mso-footnote-id:ftn1' href="#_ftn1" name="_ftnref1" title=""><span class=MsoFootnoteReference><![if !supportFootnotes]><span>[1]</span><![endif]></span></a><span
class=MsoCommentReference><a class=msocomanchor href="#_msocom_1">[A1]</a></span><span class=msoDel><del>Gone</del></span><o:p></o:p></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>
${wordItem('l0', 1, '·', 'Apples')}${wordItem('l0', 2, 'o', 'Red')}${wordItem('l0', 1, '·', 'Pears')}
${wordItem('l1', 1, '3.', 'Pick')}${wordItem('l1', 2, 'a.', 'Gently')}${wordItem('l1', 1, '4.', 'Store')}
<table class=MsoTableGrid><tr><td><p class=MsoNormal><b>Fruit</b></p></td><td><p class=MsoNormal><b>Area</b></p></td></tr>
<tr><td><p class=MsoNormal>Plums</p><p class=MsoNormal>a|b</p></td><td><p class=MsoNormal>10 m<sup>2</sup></p></td></tr></table>
<div style='mso-element:footnote-list'><![if !supportFootnotes]><br clear=all><hr align=left size=1 width="33%"><![endif]>
<div style='mso-element:footnote' id=ftn1><p class=MsoFootnoteText><a href="#_ftnref1" name="_ftn1"><span>[1]</span></a> In <i>May</i>.</p></div></div>
<div style='mso-element:comment-list'><hr><p>A comment</p></div><!--EndFragment--></body></html>\0junk`;

test('from Word come its title, marks, lists, tables and footnotes, and none of its comments', () => {
  expect(convert(WORD, { usedLabels: new Set(['1']) })).toBe(`# Harvest

It was **very *good***, they said.[^2]

- Apples
  - Red
- Pears

3. Pick
   1. Gently
4. Store

| Fruit | Area |
| --- | --- |
| Plums<br>a\\|b | 10 m² |

[^2]: In *May*.`);
});

const span = (words: string, style = '') =>
  `<span style="font-family:Arial,sans-serif;font-weight:400;font-style:normal;text-decoration:none;vertical-align:baseline;white-space:pre;white-space:pre-wrap;${style}">${words}</span>`;
const mono = (words: string) => `<p>${span(words, "font-family:'Roboto Mono',monospace")}</p>`;

test('from Google Docs come the styles of its spans, and not the bold around them all', () => {
  const html = `<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1"><h2>${span('Plan', 'font-weight:700')}</h2>
<p dir="ltr">${span('Go ')}${span('now ', 'font-weight:700')}${span('or', 'font-style:italic')}${span(' never', 'text-decoration:line-through')}${span(' ')}<a href="https://www.google.com/url?q=https://example.com/a&amp;sa=D">${span('here', 'text-decoration:underline')}</a></p><br>
<ul><li aria-level="1"><p>${span('One')}</p></li><ul><li aria-level="2"><p>${span('Inner')}</p></li></ul><li role="checkbox" aria-checked="true"><img src="data:image/png;base64,AA"><p>${span('Done')}</p></li></ul>
${mono('if a:')}${mono('    b_c()')}</b><br class="Apple-interchange-newline">`;
  expect(convert(html)).toBe(
    '## Plan\n\nGo **now** *or* ~~never~~ [here](https://example.com/a)\n\n- One\n  - Inner\n- [x] Done\n\n```\nif a:\n    b_c()\n```',
  );
});

const webWordItem = (level: number, words: string) =>
  `<div><ul><li data-listid="1" data-aria-level="${level}"><p>${words}</p></li></ul></div>`;

test.each([
  [
    'a LibreOffice footnote',
    '<p>Yes<a class="sdfootnoteanc" name="sdfootnote1anc" href="#sdfootnote1sym"><sup>1</sup></a></p><div id="sdfootnote1"><p><a name="sdfootnote1sym" href="#sdfootnote1anc">1</a>Note</p></div>',
    'Yes[^1]\n\n[^1]: Note',
  ],
  [
    'a footnote of a page',
    '<p>Yes<sup><a href="https://a.test/#fn1">1</a></sup></p><section class="footnotes"><hr><ol><li id="fn1">Note <a href="https://a.test/#fnref1">↩</a></li></ol></section>',
    'Yes[^1]\n\n[^1]: Note',
  ],
  [
    'a list from Word on the web',
    webWordItem(1, 'A') + webWordItem(2, 'B') + webWordItem(1, 'C'),
    '- A\n  - B\n- C',
  ],
  [
    'cells of a spreadsheet',
    '<google-sheets-html-origin><table><colgroup><col></colgroup><tbody><tr><td>A</td><td align="right">B</td></tr><tr><td colspan="2">x<br>y</td></tr></tbody></table>',
    '| A | B |\n| --- | --: |\n| x<br>y |  |',
  ],
  ['one cell', '<table><tr><td>42</td></tr></table>', '42'],
  [
    'a table that lays out a mail',
    '<table><tr><td><h1>Hi</h1></td><td><table><caption>Sums</caption><tr><td>a</td><td>b</td></tr></table></td></tr></table>',
    '# Hi\n\nSums\n\n| a | b |\n| --- | --- |',
  ],
  [
    'code',
    '<p>Run <code>a`b</code>:</p><div class="highlight-source-js"><pre><span>if (a)</span>\n  <b>b</b>("```$")</pre></div>',
    'Run ``a`b``:\n\n````js\nif (a)\n  b("```$")\n````',
  ],
  [
    'a formula',
    '<p>So <span class="katex"><span><math><semantics><mi>x</mi><annotation encoding="application/x-tex">x_1^2</annotation></semantics></math></span><span aria-hidden="true">x12</span></span>.</p>',
    'So $x_1^2$.',
  ],
  [
    'what is not content',
    '<script>a()</script><p onclick="a()"><a href="javascript:a()">Words</a><button>Copy</button><span style="display: none">Hidden</span><iframe src="https://a.test"></iframe></p>',
    'Words',
  ],
  [
    'a link around blocks',
    '<a href="https://a.test/"><h3>News</h3><p>More</p></a>',
    '### [News](https://a.test/)\n\n[More](https://a.test/)',
  ],
  ['breaks', '<div>a<br>b<br><br>c<br></div>', 'a\\\nb\n\nc'],
  [
    'everyday signs',
    '<p>AT&amp;T pays $5 or $10 for a_b, as 2 * 3 &lt; 7.</p>',
    'AT&T pays $5 or $10 for a_b, as 2 * 3 < 7.',
  ],
  [
    'a picture on the web',
    '<p><img src="https://a.test/a b.png" alt="A [cat]"></p>',
    '![A \\[cat\\]](<https://a.test/a b.png>)',
  ],
])('%s', (_, html, markdown) => expect(convert(html)).toBe(markdown));

test('for a cell, blocks become one line', () => {
  const html = '<h1>A|B</h1><ul><li><code>x|y</code></li></ul><pre>c\nd</pre>';
  expect(convert(html, { inCell: true })).toBe('A\\|B<br>• `x\\|y`<br>`c`<br>`d`');
});

test.each([
  ['<div style="font-family: Menlo, monospace; white-space: pre"><div><span># A</span></div></div>', true],
  [`<div><pre style="font-family:'JetBrains Mono',monospace"><span>a</span></pre></div>`, true],
  ['<pre style="white-space: pre-wrap"># A raw file</pre>', true],
  ['<pre style="font-family: monospace"><code>a</code></pre>', false],
  ['<p style="font-family: Inter, sans-serif">a</p>', false],
])('whether %s is from a code editor', (html, expected) => {
  expect(new PastedHtml(html).isFromCodeEditor).toBe(expected);
});

const SIGNS =
  '* ** _ __ ` ``` ~ ~~ # > - + 1. [ ] ( ) ![ [^1] : | \\ $ $$ <b> &amp; & --- = a b 1 x^2 \\( \\) \\begin{cases} \\end{cases} "';

function shownBy(node: Block | Inline): string {
  if (node.kind === 'text') return node.text;
  const isExpected = /^(?:paragraph|table|strong|em|link)$/.test(node.kind);
  return isExpected ? childNodesOf(node).map(shownBy).join('') : `<${node.kind}>`;
}

test('text that looks like Markdown stays text, in a paragraph, a mark, a link and a cell', () => {
  const words = fc
    .array(fc.constantFrom(...SIGNS.split(' '), ' ', ' ', ' '), { minLength: 1, maxLength: 10 })
    .map((parts) => parts.join('').replace(/ +/g, ' ').trim())
    .filter(Boolean);
  const frame = fc.constantFrom(
    '<p>%</p>',
    '<p><b>%</b></p>',
    '<a href="https://a.test/">%</a>',
    '<table><tr><td>%</td><td></td></tr></table>',
  );
  fc.assert(
    fc.property(words, frame, (text, around) => {
      const markdown = convert(around.replace('%', () => escapeHtml(text)));
      expect(parseMarkdown(markdown).map(shownBy).join(''), markdown).toBe(text);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test.each([
  ['<div data-copy="<html></html>"><p>One</p></div><p>Two</p>', 'One\n\nTwo'],
  ['<p>A<span style="visibility:hidden">b</span><span style="mso-hide:all">c</span></p>', 'A'],
  [
    '<p><data data-mention="1">A</data> <data data-formula="*">b</data></p><aside data-note="1">C</aside>',
    'A b\n\nC',
  ],
  ['<p>10<sup>1,5</sup> and x<sub>i </sub>y</p>', '10$^{\\text{1,5}}$ and x$_{\\text{i}}$ y'],
  [
    '<math><mfrac><mn>1</mn><mn>2</mn></mfrac><msup><mn>3</mn><mi>x</mi></msup></math>',
    '$\\frac{1}{2}3^{x}$',
  ],
  ['<p><span class="formula">$a$</span>5</p>', '\\(a\\)5'],
  [
    '<table><tr><td><span class="formula">$|a|$</span><td>b</table>',
    '| $\\vert a\\vert$ | b |\n| --- | --- |',
  ],
])('%s keeps its meaning', (html, markdown) => {
  expect(convert(html)).toBe(markdown);
});

test('a cell gets no mention of a footnote that it cannot define', () => {
  const html = '<p>A<a href="#fn1">[1]</a></p><div id="fn1"><a href="#fnref1">[1]</a> Note</div>';
  expect(convert(html, { inCell: true })).not.toContain('[^');
});
