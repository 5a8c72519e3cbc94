import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { writeDocx } from '$lib/features/document-export/word/docx';
import { convertDocx } from '$lib/features/office/editable/convert';
import type { Block, Inline } from '$lib/markdown/nodes';
import { parseMarkdown } from '$lib/markdown/parse';
import { childNodesOf } from '$lib/markdown/words';
import { LIST_CASES } from '../support/samples/office/list-cases';
import { wordFile } from '../support/samples/office/word';
import { WORD_CASES } from '../support/samples/office/word-cases';
import { FORMULAS, prepared, REPORT, threadOn } from '../support/samples/report';
import { WIDE_TABLES } from '../support/samples/wide-tables';
import { libreOffice, popplerText } from './programs';

type Files = Record<string, Uint8Array<ArrayBuffer>>;

const TEXT = 'txt:Text (encoded):UTF8';
const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKC')
    .replaceAll('\xad', '')
    .match(/\p{L}+/gu) ?? [];

/** The text that Easel shows for some Markdown. */
function shown(markdown: string): string {
  const textOf = (node: Block | Inline): string => {
    if ('text' in node || 'code' in node) return 'text' in node ? node.text : node.code;
    if (node.kind === 'table')
      return [node.header, ...node.rows]
        .flat()
        .map((cell) => cell.map(textOf).join(''))
        .join('\n');
    const inner = childNodesOf(node).map(textOf).join('');
    return /^(strong|em|del|link)$/.test(node.kind) ? inner : `\n${inner}\n`;
  };
  return parseMarkdown(markdown).map(textOf).join('\n');
}

describe('an exported document', () => {
  const awkward = ['[0, 1)', 'P(A|B)', 'f(g(x)) + h() + (a)^2', '= x', 'x^*', 'y =', '|z| \\le 1'];
  const formulas = [...FORMULAS, ...awkward].map((tex) => `$$\n${tex}\n$$`).join('\n\n');
  const chosen = [
    threadOn(REPORT, 'planted basin** that', 'Is it?', 'Yes.'),
    threadOn(REPORT, 'design', 'In a link'),
    threadOn(REPORT, 'clogged', 'In a cell'),
    threadOn(REPORT, 'Sedges', 'In a note'),
  ];
  const range = fc.tuple(fc.nat(REPORT.length - 200), fc.integer({ min: 1, max: 200 }));
  const random = fc
    .sample(fc.array(range, { minLength: 10, maxLength: 10 }), { seed: 1, numRuns: 3 })
    .map((ranges) => ranges.map(([from, length]) => ({ ...chosen[0], from, to: from + length })));
  const documents = {
    report: prepared(REPORT),
    formulas: prepared(formulas),
    commented: prepared(REPORT, chosen),
    ...Object.fromEntries(random.map((threads, index) => [`random${index}`, prepared(REPORT, threads)])),
  };
  let [pdfs, flat, texts]: Files[] = [{}, {}, {}];

  beforeAll(async () => {
    const files: Files = {};
    for (const [name, document] of Object.entries(documents))
      files[`${name}.docx`] = (await writeDocx(document)).bytes;
    pdfs = await libreOffice(files, 'pdf');
    flat = await libreOffice(files, 'fodt');
    texts = await libreOffice({ 'report.docx': files['report.docx'] }, TEXT);
  });

  test('has every word, and the numbers that its lists have in Markdown', async () => {
    const text = decode(texts['report.docx']);
    const found = new Set(wordsOf(`${text} ${await popplerText(pdfs['report.docx'])}`));
    expect(wordsOf(shown(REPORT)).filter((word) => !found.has(word))).toEqual([]);
    expect(
      Array.from(text.matchAll(/^\s*(\d\.) (\w+)/gm), ([, mark, word]) => `${mark} ${word}`).join(', '),
    ).toBe('1. Survey, 2. Dig, 1. Loosen, 2. Add, 3. Plant, 7. Weed, 8. Replace');
    expect(await popplerText(pdfs['report.docx'], '-layout')).toMatch(/☒\s+Permit[^]*☐\s+Signs/);
  });

  test('has headings, a table, a picture, footnotes, equations and page numbers that LibreOffice knows as such', async () => {
    const count = (tag: string) => decode(flat['report.docx']).split(`<${tag}`).length - 1;
    const tags = ['text:h ', 'table:table-header-rows', 'draw:image ', 'text:note ', 'math '];
    expect(tags.map(count)).toEqual([4, 1, 1, 2, 2]);
    expect(await popplerText(pdfs['report.docx'], '-layout')).toMatch(/\n\s+2\s*\f$/);
  });

  test('has equations in which LibreOffice finds no error', async () => {
    expect(decode(flat['formulas.docx']).match(/<math /g)).toHaveLength(FORMULAS.length + awkward.length);
    expect(decode(flat['formulas.docx'])).not.toContain('<merror');
    expect(await popplerText(pdfs['formulas.docx'])).not.toMatch(/[¿∨&]/);
  });

  test('has its comments on the commented text', () => {
    const xml = decode(flat['commented.docx']);
    const ranges = [
      ...xml.matchAll(/<office:annotation office:name="([^"]+)"[^]*?<\/office:annotation>/g),
    ].map((start) => {
      const end = xml.indexOf(`<office:annotation-end office:name="${start[1]}"`);
      const between = xml
        .slice(start.index, end)
        .replace(/<office:annotation [^]*?<\/office:annotation>/g, '');
      return between.replace(/<text:note-body>[^]*<\/text:note-body>|<[^>]*>/g, '').trim();
    });
    expect(ranges).toEqual(['planted basin that', 'planted basin that', 'design', '2', 'clogged']);
  });

  test.each(Object.keys(documents).slice(2))(
    'reads the same with the comments of %s, and has them all',
    async (name) => {
      const words = async (each: string) => wordsOf(await popplerText(pdfs[`${each}.docx`]));
      expect(await words(name)).toEqual(await words('report'));
      const messages = documents[name].comments.threads.flatMap((thread) => thread.messages);
      expect(decode(flat[`${name}.docx`]).match(/<office:annotation /g)).toHaveLength(messages.length);
    },
  );
});

test('wide tables keep their numbers whole, and a long formula stays on the page', async () => {
  const formula = String.raw`$$\text{Free cash flow} = \text{Operating income} \times (1 - \text{Tax rate}) + \text{Depreciation and amortisation} - \text{Capital expenditure} - \Delta\text{Net working capital} + \text{Remainder}$$`;
  const source = [...WIDE_TABLES.map(({ markdown }) => markdown), formula].join('\n\n');
  const { bytes, notes } = await writeDocx(prepared(source));
  const pdf = (await libreOffice({ 'wide.docx': bytes }, 'pdf'))['wide.docx'];
  const words = [...(await popplerText(pdf, '-bbox')).matchAll(/xMax="(.*?)".*>(.*)<\/word>/g)];
  expect(words.map(([, , word]) => word)).toEqual(
    expect.arrayContaining(WIDE_TABLES.flatMap(({ cells }) => cells)),
  );
  expect(words.at(-2)?.[2]).toContain('Remainder');
  expect(Math.max(...words.map(([, right]) => Number(right)))).toBeLessThan(525);
  expect(notes).toEqual([expect.stringContaining('13 columns')]);
});

/** The words that a sample loses on purpose, and what must be said about them. */
const LEFT_OUT: Record<string, { words: string[]; said: RegExp }> = {
  'tracked changes and hidden text.docx': { words: ['Dropped', 'or', 'so'], said: /deleted is gone/ },
  'notes, numbered in the order of their references.docx': { words: ['i'], said: /Endnotes/ },
};

describe('Edit as document', () => {
  const samples = Object.entries({ ...WORD_CASES, ...LIST_CASES });
  const files: Files = Object.fromEntries(
    samples.map(([name, sample]) => [`${name}.docx`, wordFile(sample)]),
  );
  let [pdfs, texts]: Files[] = [{}, {}];

  beforeAll(async () => {
    pdfs = await libreOffice(files, 'pdf');
    texts = await libreOffice(files, TEXT);
  });

  test.each(Object.keys(files))('%s loses no word without saying so', async (name) => {
    const { markdown, losses } = await convertDocx(files[name], 'pictures');
    const kept = new Set(
      wordsOf(`${shown(markdown)} ${markdown} ${losses.filter((loss) => /^Headers/.test(loss))}`),
    );
    const found = wordsOf(`${await popplerText(pdfs[name])}\n${decode(texts[name])}`);
    const missing = [...new Set(found)].filter((word) => !kept.has(word));
    expect(missing).toEqual(LEFT_OUT[name]?.words ?? []);
    if (LEFT_OUT[name]) expect(losses.join()).toMatch(LEFT_OUT[name].said);
  });
});
