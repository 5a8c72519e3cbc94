import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Block, Inline } from '$lib/markdown/nodes';
import { parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf } from '$lib/markdown/words';
import { illustratedFiles } from '../../../../../tests/support/samples/office/illustrated';
import { LIST_CASES } from '../../../../../tests/support/samples/office/list-cases';
import {
  cell,
  paragraph,
  row,
  run,
  set,
  table,
  wordFile,
} from '../../../../../tests/support/samples/office/word';
import { WORD_CASES } from '../../../../../tests/support/samples/office/word-cases';
import { prepared, REPORT, threadOn } from '../../../../../tests/support/samples/report';
import { leaseDocument } from '../../../../../tests/support/samples/viewed-office';
import { writeDocx } from '../../document-export/word/docx';
import { convertDocx } from './convert';

const convert = (body: string | string[]) => convertDocx(wordFile({ body }), 'pictures');
const CASES = { ...WORD_CASES, ...LIST_CASES };

test('Markdown comes back from Word as it was, with its comments', async () => {
  const threads = [
    threadOn(REPORT, 'planted basin** that', 'Is it?', 'Yes.'),
    threadOn(REPORT, 'clogged', 'Often?'),
  ];
  const { bytes } = await writeDocx(prepared(REPORT, threads));
  const { markdown, pictures, losses, threads: found } = await convertDocx(bytes, 'pictures');
  // Word does not keep the spelling of a formula. The end of a line comes back as a break.
  const essence = (text: string) =>
    JSON.stringify(parseMarkdown(text.replaceAll('\\\n', '\n')), (key, value) => {
      if (['tex', 'path'].includes(key)) return undefined;
      return value;
    });
  expect(essence(markdown)).toBe(essence(REPORT));
  expect(markdown).toContain(String.raw`Q(t)=\frac{kA}{L}\sqrt[3]{h_{0}^{2}-\sum_{i=1}^{n}{x_{i}}}`);
  expect(markdown).toContain(`![Inflow by month](pictures/${pictures[0].name})`);
  expect(found.map(({ from, to, messages }) => [markdown.slice(from, to), messages])).toEqual(
    threads.map(({ from, to, messages }) => [REPORT.slice(from, to), messages]),
  );
  expect(losses).toEqual([]);
});

test('aligned equations stay aligned, and blocks of code stay apart', async () => {
  const source = '$$\n\\begin{aligned}a&=b\\\\&=c\\end{aligned}\n$$\n\n```c++\none\n```\n\n```\ntwo\n```\n';
  const { markdown } = await convertDocx((await writeDocx(prepared(source))).bytes, 'pictures');
  expect(markdown).toContain('\\begin{array}{rl}');
  expect(markdown).toContain('```c++\none\n```\n\n```\ntwo\n```');
});

test.each([
  ['raised, lowered and struck text, also from styles', '10⁶ of H₂O in m³', []],
  ['text that only looks like markup', String.raw`\# of plots: 2\*3 at \$5, a_b, \[^1] and \<sup>`, []],
  ['a table with cells merged down and across', '| North | 40 | 5 | 90 |\n|  | 45 |  |  |', ['Merged cells']],
  ['a table with paragraphs, a control and a table in its cells', '| in; side | End |', ['inside tables']],
  ['tracked changes and hidden text', 'Due in 60 days\n', ['Tracked changes', 'Hidden text']],
  ['notes, numbered in the order of their references', '[^1]: Net.\n\n    Rounded.', ['Endnotes']],
  ['the headers and footers that are shown, once each', 'One\n\nTwo', ['“Draft”', 'Page breaks']],
  ['a text box, once, and WordArt', 'Welcome\n\n> Gates shut at dusk', ['text boxes']],
  ['a chart and SmartArt', '| June | 7 | 2 |\n\n- Sow\n  - Water', ['Charts', 'SmartArt']],
  ['pictures, and what cannot be given', '[Not shown: EMF or WMF drawing (A plan)]', ['1 EMF or WMF']],
  ['automatic clauses', '1. Rent\n   - a. Cash\n     - (i) Coins\n\nAside\n\n2. Keys', ['Labels']],
  ['lists that count on, start again or change a level', '1. One\n2. On\n\n7) Again\n8) Next', ['Labels']],
])('%s', async (name, part, said) => {
  const { markdown, losses } = await convertDocx(wordFile(CASES[name]), 'pictures');
  expect(markdown).toContain(part);
  expect(losses).toEqual(said.map((words) => expect.stringContaining(words)));
});

test('a deleted clause takes no number, as in the viewer', async () => {
  const { markdown } = await convertDocx(await leaseDocument('http://127.0.0.1'), 'pictures');
  expect(markdown).toContain('\n\n- I. Clause 1 of the lease[^1]\n- II. Clause 2');
});

test('a picture is found in a folder of any name', async () => {
  const folder = 'Q&A #1 (50%) $a$ *b*';
  const { markdown, pictures } = await convertDocx(illustratedFiles()['a.docx'], folder);
  expect(parseMarkdown(markdown).flatMap(childNodesOf)).toEqual([
    { kind: 'file-image', path: `${folder}/${pictures[0].name}`, alt: 'Plan' },
  ]);
});

test('emphasis beside punctuation, and raised letters, show no signs', async () => {
  const { markdown } = await convert([
    paragraph([run('Note:', set({ b: '' })), 'text']),
    paragraph([
      '1',
      run('st', set({ vertAlign: 'superscript' })),
      ' V',
      run('max', set({ vertAlign: 'subscript' })),
    ]),
  ]);
  expect(markdown).toBe('**Note**:text\n\n1st V$_{\\text{max}}$\n');
});

test('any text in any emphasis is shown as it was written', async () => {
  const signs = [
    ...'*_`~$#|\\[]()<>!&-+=:.^ a1“',
    '  ',
    '1. ',
    '[^1]',
    '](a.md)',
    '<b>',
    '&amp;',
    '---',
    '\\begin{cases}',
    'x=y',
    '\n',
  ];
  const text = fc
    .array(fc.constantFrom(...signs), { minLength: 1, maxLength: 5 })
    .map((each) => each.join(''));
  const format = fc.subarray([
    set({ b: '' }),
    set({ i: '' }),
    set({ strike: '' }),
    '<w:rFonts w:ascii="Consolas"/>',
  ]);
  const runs = fc.array(fc.tuple(text, format), { minLength: 1, maxLength: 5 });
  const xmlOf = (content: string) =>
    content
      .split('\n')
      .map(
        (line) =>
          `<w:t xml:space="preserve">${line.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')}</w:t>`,
      )
      .join('<w:br/>');
  const shown = (node: Block | Inline): string =>
    'text' in node
      ? node.text
      : 'code' in node
        ? node.code
        : node.kind === 'math'
          ? '(formula)'
          : childNodesOf(node).map(shown).join('');
  const bare = (each: string) => each.replace(/\s/g, '');

  for (const setting of ['paragraph', 'heading', 'cell']) {
    const samples = fc
      .sample(runs, { seed: 1, numRuns: 400 })
      .filter((each) => each.some(([content]) => content.trim()));
    const body = samples.map((each) => {
      const content = paragraph(
        each.map(([content, on]) => run(xmlOf(content), on.join(''))),
        setting === 'heading' ? set({ outlineLvl: 1 }) : '',
      );
      return (setting === 'cell' ? table(2, row([cell(content), ''])) : content) + paragraph('§');
    });
    const markdowns = (await convert(body)).markdown.split('\n\n§\n');
    for (const [index, each] of samples.entries()) {
      const blocks = parseMarkdown(markdowns[index]);
      expect(bare(blocks.map(shown).join('')), markdowns[index]).toBe(
        bare(each.map(([content]) => content).join('')),
      );
      expect(
        blocks.map(({ kind }) => kind),
        markdowns[index],
      ).toEqual([
        expect.stringMatching(
          setting === 'cell' ? /table/ : setting === 'heading' ? /heading/ : /paragraph|code/,
        ),
      ]);
    }
  }
});

test('a file that is no Word document is refused with the cause', async () => {
  await expect(convertDocx(illustratedFiles()['a.pptx'], 'pictures')).rejects.toThrow(/Word document/);
});
