import { expect, test } from 'vitest';
import {
  drawingParts,
  ordersWorkbook,
  sheetData,
  workbookOf,
  type SampleSheet,
  type SampleWorkbook,
} from '../../../../../tests/support/samples/workbooks';
import { readXlsx } from './read';

async function markdownOf(xml: string, related?: SampleSheet['related'], options?: Partial<SampleWorkbook>) {
  const { pages } = await readXlsx(await workbookOf({ sheets: [{ name: 'One', xml, related }], ...options }));
  return pages[0].markdown;
}

test('a workbook reaches the model with all that its sheets show', async () => {
  const { pages, pictures } = await readXlsx(await ordersWorkbook());
  expect(pictures).toEqual(['xl/logo.png']);
  expect(pages.map(({ label, markdown }) => `${label}\n${markdown}`).join('\n\n')).toMatchInlineSnapshot(`
    "Sheet 1: Orders
    [Header: Sales & costs · Orders]

    [Date formats: dd/mm/yyyy]

    |  | A | B | C | D (hidden) | E |
    | --- | --- | --- | --- | --- | --- |
    | 1 | Orders of March [merged A1:E1] |  |  |  |  |
    | 2 | [Item](https://example.com/items) | Sent | Count | Cost | Amount |
    | 3 | Tiles, m<sup>2</sup> | 01/03/2024 | 2 | 600.25 | 1,200.50 € |
    | 4 | ~~Glue~~ Mortar | 02/03/2024 | 3 [Comment by Accounts: Counted twice] | 10 | 30.00 € |
    | 5 | Total |  |  |  | 1,230.50 € |

    [Formulas:
    E3:E4: =C3*D3 (filled from the first cell)
    E5: =SUM(E3:E4)
    ]

    [Drawing at A11: Provisional figures]

    [Drawing at A16: ![The logo](#picture=1)]

    [Drawing at A21:
    [Chart: (line)]

    |  | Series 1 |
    | --- | --- |
    | 1 | 2 |
    | 2 | 3 |
    ]

    [Footer: Internal]

    Sheet 2: Rates (hidden)
    |  | A | B |
    | --- | --- | --- |
    | 1 | Tax | Rate |
    | 2 (hidden) | VAT | 19.50% |"
  `);
});

test('cells that lie far apart cost no more than their text', async () => {
  const cells = (...names: string[]) => sheetData(...names.map((name) => [`<c r="${name}"><v>7</v></c>`]));
  expect(await markdownOf(cells('A1', 'XFD1048576'))).toBe(
    '|  | A | XFD |\n| --- | --- | --- |\n| 1 | 7 |  |\n| 1048576 |  | 7 |',
  );
  const diagonal = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter, at) => `${letter}${at + 1}`);
  expect(await markdownOf(cells(...diagonal))).toContain('| Y25 | 7 |\n| Z26 | 7 |');
});

test('a formula that is filled over a block is listed once, and the list has an end', async () => {
  const rows = (formula: (column: string, row: number) => string) =>
    sheetData(
      ...Array.from({ length: 300 }, (_, at) =>
        [...'AB'].map((column) => `<c><f>${formula(column, at + 1)}</f><v>1</v></c>`),
      ),
    );
  expect(await markdownOf(rows((column, row) => `Two!${column}${row}`))).toContain(
    '[Formulas: A1:B300: =Two!A1 (filled from the first cell)]',
  );
  expect(await markdownOf(rows((column, row) => `"${column}${row}"`))).toContain('400 more are not listed.');
});

test('a formula that was never calculated is 0 neither in its cell nor in a chart', async () => {
  const parts = drawingParts('One!$A$1', '<numCache><pt idx="0"><v>0</v></pt></numCache>');
  const xml = sheetData(['<c><f>6*7</f><v>0</v></c>']);
  const markdown = await markdownOf(xml, [['drawing', 'drawing.xml']], { fullCalcOnLoad: true, parts });
  expect(markdown.split('| 1 | =6*7 (not calculated) |')).toHaveLength(3);
  expect(markdown).not.toContain('| 0 |');
});

test('a thread of comments is given with its authors, and not again as a note', async () => {
  const comment = (id: string, text: string) =>
    `<threadedComment ref="B2" personId="${id}"><text>${text}</text></threadedComment>`;
  const parts = {
    'xl/people.xml':
      '<personList><person id="a" displayName="Sales"/><person id="b" displayName="Legal"/></personList>',
    'xl/threads.xml': `<ThreadedComments>${comment('a', 'Why?')}${comment('b', 'Tax.')}</ThreadedComments>`,
    'xl/notes.xml':
      '<comments><commentList><comment ref="B2"><text><t>[Threaded comment]</t></text></comment></commentList></comments>',
  };
  const related: SampleSheet['related'] = [
    ['comments', 'notes.xml'],
    ['threadedComment', 'threads.xml'],
  ];
  expect(await markdownOf('', related, { parts, related: [['person', 'people.xml']] })).toContain(
    '| 2 | [Comment by Sales: Why?] [Comment by Legal: Tax.] |',
  );
});

test('a picture in a cell is a picture, and not the error that the cell stores', async () => {
  const parts = {
    'xl/metadata.xml':
      '<metadata><futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk></futureMetadata><valueMetadata><bk><rc v="0"/></bk></valueMetadata></metadata>',
    'xl/values.xml': '<rvData><rv s="0"><v>0</v><v>A tile</v></rv></rvData>',
    'xl/keys.xml': '<rvStructures><s><k n="_rvRel:LocalImageIdentifier"/><k n="Text"/></s></rvStructures>',
    'xl/pictures.xml': '<richValueRels><rel r:id="rId1"/></richValueRels>',
    'xl/_rels/pictures.xml.rels':
      '<Relationships><Relationship Id="rId1" Target="tile.png"/></Relationships>',
    'xl/tile.png': 'png',
  };
  const related: SampleSheet['related'] = [
    ['sheetMetadata', 'metadata.xml'],
    ['rdRichValue', 'values.xml'],
    ['rdRichValueStructure', 'keys.xml'],
    ['richValueRel', 'pictures.xml'],
  ];
  const xml = sheetData(['<c t="e" vm="1"><v>#VALUE!</v></c>']);
  expect(await markdownOf(xml, [], { parts, related })).toContain('| 1 | ![A tile](#picture=1) |');
});
