import { describe, expect, test } from 'vitest';
import { LIST_CASES } from '../../../../../../tests/support/samples/office/list-cases';
import { WORD_CASES } from '../../../../../../tests/support/samples/office/word-cases';
import {
  abstractList,
  field,
  inList,
  level,
  list,
  margin,
  paragraph,
  row,
  run,
  set,
  style,
  table,
  wordFile,
  type WordSample,
} from '../../../../../../tests/support/samples/office/word';
import { readDocx } from './read';

const pagesOf = async (sample: WordSample) => (await readDocx(wordFile(sample))).pages;
const textOf = async (sample: WordSample) => (await pagesOf(sample))[0].markdown;

test.each(Object.entries({ ...WORD_CASES, ...LIST_CASES }))('reads %s', async (_, sample) => {
  const { markdown, pictures = [], omissions = [] } = sample;
  expect(await readDocx(wordFile(sample))).toEqual({ pages: [{ markdown }], pictures, omissions });
});

describe('numbering that LibreOffice cannot judge', () => {
  const items = (...levels: number[]) => levels.map((depth) => paragraph('x', inList(1, depth)));

  test('legal numbering shows every level in digits, and a level can count through the one above', async () => {
    const numbering =
      abstractList(
        1,
        level(0, 'upperRoman', 'Article %1'),
        level(1, 'lowerLetter', '%1.%2', set({ lvlRestart: 0, isLgl: '' })),
      ) + list(1);
    expect(await textOf({ body: items(0, 1, 0, 1), parts: { numbering } })).toBe(
      'Article I x\n   1.1 x\nArticle II x\n   2.2 x',
    );
  });

  test('a deleted item takes no number', async () => {
    const deleted = paragraph(
      `<w:del>${run('<w:delText>Old</w:delText>')}</w:del>`,
      `${inList(1)}<w:rPr><w:del/></w:rPr>`,
    );
    const numbering = abstractList(1, level(0, 'decimal', '%1.')) + list(1);
    expect(await textOf({ body: [deleted, ...items(0)], parts: { numbering } })).toBe(
      '[Deleted: Old]\n\n1. x',
    );
  });

  test.each([
    ['lowerLetter', 28, 'bb'],
    ['upperRoman', 1994, 'MCMXCIV'],
    ['upperRoman', 2_000_000_000, '2000000000'],
    ['ordinalText', 22, 'Twenty-second'],
    ['chineseCounting', 21, '二十一'],
    ['decimalEnclosedCircle', 3, '③'],
  ])('%s shows %d as %s', async (format, startOverride, shown) => {
    const numbering =
      abstractList(1, level(0, format, '%1')) +
      list(1, 1, `<w:lvlOverride w:ilvl="0">${set({ startOverride })}</w:lvlOverride>`);
    expect(await textOf({ body: items(0), parts: { numbering } })).toBe(`${shown} x`);
  });
});

describe('pages', () => {
  const TURN = run('<w:lastRenderedPageBreak/>');
  const BREAK = run('<w:br w:type="page"/>');
  const BOLD = set({ b: '' });
  const report: WordSample = {
    body: [
      paragraph([
        'Rent',
        run('<w:footnoteReference w:id="2"/>'),
        ' is ',
        run('due ', BOLD),
        TURN,
        run('soon', BOLD),
      ]),
      paragraph(BREAK),
      paragraph([TURN, 'Keys'], set({ pStyle: 'Heading1' })),
    ],
    parts: { footnotes: `<w:footnote w:id="2">${paragraph('Net.')}</w:footnote>` },
  };

  test('follow the breaks that Word recorded, with each footnote on its page', async () => {
    expect(await pagesOf({ ...report, pages: 3 })).toEqual([
      { label: 'Page 1', markdown: 'Rent[^1] is **due**\n\n[^1]: Net.' },
      { label: 'Page 2', markdown: '**soon**' },
      { label: 'Page 3', markdown: '# Keys' },
    ]);
  });

  test('start the numbers of footnotes again if the document says so', async () => {
    const note = (id: number) => run(`<w:footnoteReference w:id="${id}"/>`);
    const parts = {
      settings: `<w:footnotePr>${set({ numRestart: 'eachPage' })}</w:footnotePr>`,
      footnotes: [1, 2]
        .map((id) => `<w:footnote w:id="${id}">${paragraph(`Note ${id}`)}</w:footnote>`)
        .join(''),
    };
    const body = paragraph(['One', note(1), TURN, 'Two', note(2)]);
    expect((await pagesOf({ body, parts, pages: 2 }))[1].markdown).toBe('Two[^1-2]\n\n[^1-2]: Note 2');
  });

  test.each([4, undefined])(
    'have no numbers where the breaks do not add up to the recorded count, %s',
    async (pages) => {
      expect(await pagesOf({ ...report, pages })).toEqual([
        { markdown: 'Rent[^1] is **due soon**\n\n# Keys\n\n[^1]: Net.' },
      ]);
    },
  );

  test('have no numbers once another program has added text', async () => {
    const recording = (length: number) =>
      readDocx(
        wordFile({ ...report, pages: 3 }, (xml) =>
          xml.replace('<Pages>', `<CharactersWithSpaces>${length}</CharactersWithSpaces>$&`),
        ),
      );
    expect((await recording(20)).pages).toHaveLength(3);
    expect((await recording(10)).pages).toHaveLength(1);
  });

  test('have no numbers in a file that Word never laid out', async () => {
    expect(await pagesOf({ body: paragraph(['One', BREAK, 'Two']), pages: 2 })).toEqual([
      { markdown: 'One\nTwo' },
    ]);
  });

  test('cut a table before a row and inside one, and repeat its header', async () => {
    const body = table(
      2,
      row(['Site', 'Note'], set({ tblHeader: '' })),
      row(['North', 'Dry']),
      row([paragraph([TURN, 'South']), paragraph([TURN, 'Wet'])]),
      row([paragraph(['East ', TURN, 'end']), paragraph(['Very ', TURN, 'steep'])]),
    );
    const header = '| Site | Note |\n| --- | --- |\n';
    expect((await pagesOf({ body, pages: 3 })).map(({ markdown }) => markdown)).toEqual([
      `${header}| North | Dry |`,
      `[Table continued]\n\n${header}| South | Wet |\n| East | Very |`,
      `[Table continued]\n\n${header}| end | steep |`,
    ]);
  });

  test('say which number is printed on them where a section changes it', async () => {
    const body = [
      paragraph('Preface', '<w:sectPr><w:pgNumType w:fmt="lowerRoman"/></w:sectPr>'),
      paragraph([TURN, 'Start']),
      paragraph([TURN, 'More']),
      '<w:sectPr><w:headerReference w:type="default" r:id="top"/><w:pgNumType w:start="1"/></w:sectPr>',
    ];
    const related = { top: margin('header', 'header1', paragraph(field('PAGE', '2'))) };
    expect((await pagesOf({ body, related, pages: 3 })).map(({ markdown }) => markdown)).toEqual([
      '[Printed page number: i]\n\nPreface',
      '[Printed page number: 1]\n\n[Header: {page}]\n\nStart',
      '[Printed page number: 2]\n\nMore',
    ]);
  });
});

test('a header is given again where it comes back after another', async () => {
  const body = ['draft', 'final', 'draft', 'draft'].map((id) =>
    paragraph('x', `<w:sectPr><w:headerReference r:id="${id}"/></w:sectPr>`),
  );
  const related = {
    draft: margin('header', 'header1', paragraph('Draft')),
    final: margin('header', 'header2', paragraph('Final')),
  };
  expect((await textOf({ body, related })).split('\n\n').join(' ')).toBe(
    '[Header: Draft] x [Header: Final] x [Header: Draft] x x',
  );
});

test('styles that are based on each other, and a cell that spans a billion columns, do no harm', async () => {
  const styles = style('A', set({ basedOn: 'B' })) + style('B', set({ basedOn: 'A' }));
  const wide = `<w:tc><w:tcPr>${set({ gridSpan: 1e9 })}</w:tcPr>${paragraph('Wide', set({ pStyle: 'A' }))}</w:tc>`;
  expect(await textOf({ body: table(2, row([wide, 'Next'])), parts: { styles } })).toBe(
    '| Wide | Next |\n| --- | --- |',
  );
});
