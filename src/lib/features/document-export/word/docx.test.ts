import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { descendants, parseXml, type XmlElement } from '$lib/workspace/formats/office/xml';
import {
  barsPicture,
  FORMULAS,
  prepared,
  REPORT,
  threadOn,
} from '../../../../../tests/support/samples/report';
import type { PreparedDocument } from '../document';
import { parseWithoutComments } from '../raw-html';
import { writeDocx } from './docx';

async function written(document: PreparedDocument) {
  const { bytes, notes } = await writeDocx(document);
  const files = unzipSync(bytes);
  const parts: Record<string, XmlElement> = {};
  for (const [path, content] of Object.entries(files))
    if (/\.(xml|rels)$/.test(path))
      parts[path.replace(/^word\/|\.xml$/g, '')] = await parseXml(path, [content]);
  return { notes, parts, body: parts.document, xml: strFromU8(files['word/document.xml']) };
}

const valuesOf = (root: XmlElement, name: string, attribute = 'val') =>
  descendants(root, name).map(({ attributes }) => attributes[attribute]);
const textIn = (root: XmlElement) =>
  descendants(root, 't')
    .map(({ text }) => text)
    .join('');

/** The text between the marks of each comment, with ▪ for what is not text. */
function commented(xml: string): string[] {
  const ranges = [...xml.matchAll(/<w:commentRangeStart w:id="(\d+)"\/>/g)].sort(
    (a, b) => Number(a[1]) - Number(b[1]),
  );
  return ranges.map(({ 1: id, index }) => {
    const end = xml.indexOf(`<w:commentRangeEnd w:id="${id}"/>`);
    expect(end).toBeGreaterThan(index);
    return xml
      .slice(index, end)
      .replace(/<m:oMath>.*?<\/m:oMath>|<w:drawing>|<w:footnoteReference [^>]*>/g, '▪')
      .replace(/<[^>]*>/g, '')
      .replaceAll('&amp;', '&');
  });
}

test('every style that is used is defined, and every id is unique and every link leads somewhere', async () => {
  const { parts, body, notes } = await written(prepared(REPORT));
  const used = new Set(
    ['pStyle', 'rStyle', 'tblStyle'].flatMap((name) =>
      [body, parts.footnotes].flatMap((part) => valuesOf(part, name)),
    ),
  );
  expect([...used]).toEqual(
    expect.arrayContaining([
      'Heading1',
      'Heading3',
      'Quote',
      'SourceCode',
      'Caption',
      'Table',
      'FootnoteText',
      'Hyperlink',
    ]),
  );
  expect(valuesOf(parts.styles, 'style', 'styleId')).toEqual(
    expect.arrayContaining([...used, ...valuesOf(parts.styles, 'basedOn')]),
  );
  const bookmarks = valuesOf(body, 'bookmarkStart', 'id');
  expect(new Set(bookmarks).size).toBe(bookmarks.length);
  const [anchor] = valuesOf(body, 'hyperlink', 'anchor');
  const target = descendants(body, 'p').find((paragraph) =>
    valuesOf(paragraph, 'bookmarkStart', 'name').includes(anchor),
  );
  expect(textIn(target!)).toBe('Results');
  expect(descendants(body, 'tblHeader')).toHaveLength(1);
  expect(valuesOf(body, 'docPr', 'descr')).toEqual(['Inflow by month']);
  expect(
    descendants(body, 'p').filter((paragraph) => descendants(paragraph, 'bidi').length > 0),
  ).toHaveLength(1);
  expect(notes).toEqual([]);
});

test.each([
  ['en-US', '12240'],
  ['fr-CA', '12240'],
  ['en-GB', '11906'],
  ['de', '11906'],
])('the paper of %s is %s wide', async (locale, width) => {
  expect(valuesOf((await written(prepared('Text', [], locale))).body, 'pgSz', 'w')).toEqual([width]);
});

test('pictures and diagrams fit the page and keep their shape', async () => {
  const document = prepared('![](wide.png)\n\n```mermaid\ngraph TD\n```\n\n![Gone](missing.png)');
  const [[image]] = document.pictures;
  document.pictures.set(image, { ...barsPicture(), width: 4000, height: 1000 });
  document.pictures.set(document.blocks[1] as never, { ...barsPicture(), width: 500, height: 5000 });
  const { body } = await written(document);
  const [wide, tall] = descendants(body, 'extent').map(({ attributes: { cx, cy } }) =>
    [cx, cy].map((size) => Number(size) / 914_400),
  );
  expect(wide[0]).toBeCloseTo(6.27, 1);
  expect(wide[0] / wide[1]).toBeCloseTo(4, 1);
  expect(tall[1]).toBeLessThan(9.6);
  expect(tall[1] / tall[0]).toBeCloseTo(10, 0);
  expect(textIn(body)).toBe('[Gone]');
});

test('a note has one mark however it is cited, and one that is never cited keeps its text', async () => {
  const source = 'A[^b] B[^a][^b]\n\n[^a]: First[^c][^a]\n\n[^b]: Second\n\n[^c]: Inner\n\n[^d]: Spare';
  const { body, parts, notes } = await written(prepared(source));
  expect(valuesOf(body, 'footnoteReference', 'id')).toEqual(['1', '2', '3']);
  expect(valuesOf(parts.footnotes, 'footnoteReference')).toEqual([]);
  expect(descendants(parts.footnotes, 'footnote').map(textIn).filter(Boolean)).toEqual([
    ' Second',
    ' First3,2',
    ' Inner',
  ]);
  expect(textIn(body)).toContain('Spare');
  expect(notes).toEqual([expect.stringContaining('does not cite')]);
});

test('formulas become equations, and a faulty one stays as its source', async () => {
  const { body, notes } = await written(
    prepared([...FORMULAS, '\\frac{1'].map((tex) => `$$\n${tex}\n$$`).join('\n\n')),
  );
  expect(descendants(body, 'oMathPara')).toHaveLength(FORMULAS.length);
  for (const name of ['f', 'rad', 'sSup', 'nary', 'm', 'd', 'acc', 'limLow', 'nor'])
    expect(descendants(body, name), name).not.toEqual([]);
  expect(textIn(body)).toContain('$$\\frac{1$$');
  expect(notes).toEqual([expect.stringContaining('“\\frac{1”')]);
});

test('characters that XML forbids, and blocks past Word’s limits, give a sound file', async () => {
  const bad = 'a\0\x01\x0b\ufffe\uffff\ud800<&b';
  const columns = Array.from({ length: 70 }, (_, index) => `c${index}`);
  const table = `|${columns.join('|')}|\n|${'-|'.repeat(70)}`;
  const source = `# ${bad}\n\n![${bad}](a.png) \`${bad}\` $\\text{${bad}}$\n\n${'- '.repeat(14)}deep\n\n${table}`;
  const { body, notes } = await written({ ...prepared(source, [threadOn(source, 'deep', bad)]), title: bad });
  expect(descendants(body, 'tc').map(textIn)).toEqual(expect.arrayContaining(columns));
  expect(Math.max(...valuesOf(body, 'ilvl').map(Number))).toBe(8);
  for (const row of descendants(body, 'tr')) expect(descendants(row, 'tc').length).toBeLessThan(63);
  expect(notes).toContainEqual(expect.stringContaining('70 columns'));
});

test('a split table has each comment once, and its notes in the order of their marks', async () => {
  const row = (first: string, last: string) => `|${first}|${'1,234,567|'.repeat(20)}${last}|`;
  const source = `${row('Name', 'Sum[^a]')}\n|${'-|'.repeat(22)}\n${row('North[^b]', '1')}\n\n[^a]: A\n\n[^b]: B`;
  const { xml, body, parts } = await written(prepared(source, [threadOn(source, 'Name', 'Why?')]));
  expect(descendants(body, 'tbl').length).toBeGreaterThan(1);
  expect(commented(xml)).toEqual(['Name']);
  expect(valuesOf(body, 'footnoteReference', 'id')).toEqual(['1', '2']);
  expect(descendants(parts.footnotes, 'footnote').map(textIn).filter(Boolean)).toEqual([' B', ' A']);
});

test('equations have the numbers that they have on screen', async () => {
  const source = String.raw`$$\begin{align} a \\ b \nonumber \\ c \tag{x} \end{align}$$

\begin{equation} d \end{equation}

\begin{equation*} e \end{equation*}`;
  const { body, notes } = await written(prepared(source));
  expect([textIn(body).replace(/\s/g, ''), notes]).toEqual(['a(1)bc(x)d(2)e', []]);
});

describe('a comment', () => {
  test('stays on its text among HTML comments', async () => {
    const source = '<!-- two -->\n\none <!-- two --> two <!-- three --> four';
    const threads = [threadOn(source, '> «two <!-- three -->»', 'Why?')];
    const { xml } = await written({
      ...prepared(source, threads),
      blocks: parseWithoutComments(source).blocks,
    });
    expect(commented(xml).map((text) => text.trim())).toEqual(['two']);
  });

  test.each([
    ['one two «two» two', 'two'],
    ['«# A heading»\n\nText', 'A heading'],
    ['He said «“Stop!”» and left', '“Stop!”'],
    ['a **bo«ld** and *it»alic*', 'ld and it'],
    ['«**Note:**» more', 'Note:'],
    ['«1. one\n2. two»\n3. three', 'onetwo'],
    ['«- [x] done»', 'done'],
    ['[docs](https://example.org/docs) «docs»!', 'docs'],
    ['# Top\n\nsee «[the top](#top)» now', 'the top'],
    ['see «[the site](https://example.org)» now', 'the site'],
    ['see «https://example.org/a» now', 'https://example.org/a'],
    ['see «[the site][ref]» now\n\n[ref]: https://example.org', 'the site'],
    ['salt «&amp; pepper»', '& pepper'],
    ['| a | b |\n| - | - |\n| a | «a» |', 'a'],
    ['«```js\nlet a;\n```»\n\nAfter', 'let a;'],
    ['```\nlet «a» = 1;\n```', 'a'],
    ['so $\\«alpha»$ is', '▪'],
    ['A «![map](map.png)» B', '▪'],
    ['A «claim.[^1]» B\n\n[^1]: Note', 'claim.▪'],
    ['A «claim[^1]\n\n[^1]: Note»', 'claim▪'],
    ['A claim[^1]\n\n[^1]: A «note»', '▪'],
    ['so «🙂» good', '🙂'],
    ['«»# Title\n\nText', 'Title'],
    ['雨水«花园»很好', '花园'],
  ])('on %j is on %j', async (marked, expected) => {
    const source = marked.replace(/[«»]/g, '');
    const { xml, body } = await written(prepared(source, [threadOn(source, marked, 'Why?')]));
    expect(commented(xml)).toEqual([expected]);
    expect(textIn(body)).toBe(textIn((await written(prepared(source))).body));
  });

  test('keeps its replies, even in a document without text', async () => {
    const { parts, body } = await written(prepared('---', [threadOn('---', '---', 'Why?', 'Because.')]));
    const comments = descendants(parts.comments, 'comment');
    expect(comments.map((comment) => [comment.attributes.author, textIn(comment)])).toEqual([
      ['Author', 'Why?'],
      ['Agent', 'Because.'],
    ]);
    const [first, reply] = descendants(parts.commentsExtended, 'commentEx');
    expect(reply.attributes.paraIdParent).toBe(first.attributes.paraId);
    expect(valuesOf(body, 'commentReference', 'id')).toEqual(comments.map(({ attributes }) => attributes.id));
  });

  test('on any range is kept, and changes no text', async () => {
    const expected = textIn((await written(prepared(REPORT))).body);
    const range = fc.tuple(fc.nat(REPORT.length - 1), fc.integer({ min: 1, max: 120 }));
    for (const ranges of fc.sample(fc.array(range, { minLength: 12, maxLength: 12 }), {
      seed: 1,
      numRuns: 6,
    })) {
      const { messages } = threadOn(REPORT, 'Rain', 'Why?');
      const threads = ranges.map(([from, length]) => ({
        from,
        to: Math.min(from + length, REPORT.length),
        messages,
      }));
      const { xml, body } = await written(prepared(REPORT, threads));
      expect(commented(xml).filter(Boolean)).toHaveLength(threads.length);
      expect(textIn(body)).toBe(expected);
    }
  });
});

test('a single line end is a line break, as it is on screen', async () => {
  const { body } = await written(prepared('12 Harbour Road\nWhitby'));
  expect(descendants(body, 'br')).toHaveLength(1);
});
