import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import '../../../../../tests/support/pdfjs-in-node';
import {
  amount,
  annotation,
  chinesePdf,
  filled,
  grid,
  line,
  lines,
  PAID,
  picture,
  rows,
  samplePdf,
  states,
  text,
  type SamplePage,
} from '../../../../../tests/support/samples/pdf';
import { markdownTable } from '../markdown';
import { readPdf } from './read';

const readPage = async (page: SamplePage) => (await readPdf(samplePdf([page]))).pages[0];
const markdownOf = async (content: string[], annotations?: string[]) =>
  (await readPage({ content, annotations })).markdown;

const STATEMENT = [
  ['Date', 'Details', 'Paid in', 'Paid out'],
  ['1 May', 'Transfer', '500', ''],
  ['2 May', 'Transfer', '', '500'],
];
const LEFT = [
  'The river rose through the night and',
  'by morning the lower field was under',
  'water as far as the old stone wall that',
  'marks the end of the orchard.',
];
const RIGHT = [
  'Nobody had moved the hives, so two',
  'of them floated down to the mill and',
  'were found there on the next day with',
  'the bees still inside.',
];

describe('tables', () => {
  it.each([
    ['without lines', []],
    ['with lines', grid([45, 145, 295, 395, 495], [88, 104, 120, 136])],
    ['with lines between the columns only', grid([45, 145, 295, 395, 495], [88, 104, 136])],
    ['with lines between the rows only', grid([45, 495], [88, 104, 120, 136])],
  ])('keeps each value under its header in a table %s', async (_, rules) => {
    expect(await markdownOf([...rules, ...rows([50, 150, 300, 400], 100, STATEMENT)])).toBe(
      markdownTable(STATEMENT),
    );
  });

  it('keeps a last row whose first cell is centred between the lines of the second', async () => {
    const content = [
      ...rows([50, 200], 100, [
        ['Term', 'Meaning'],
        ['Plot', 'A piece of land'],
      ]),
      text(50, 138, 'Fee'),
      text(200, 132, 'What a gardener pays for'),
      text(200, 144, 'one year'),
    ];
    expect(await markdownOf(content)).toContain('| Fee | What a gardener pays for one year |');
  });

  it('finds the columns of a table that the file writes column by column', async () => {
    const cells = rows([50, 150, 300, 400], 100, STATEMENT);
    const byColumn = [0, 1, 2, 3].flatMap((column) => cells.filter((_, index) => index % 4 === column));
    expect(await markdownOf(byColumn)).toBe(markdownTable(STATEMENT));
  });

  it('puts numbers on the right of a column under a header on its left', async () => {
    const labels = rows(
      [50, 150, 300, 400],
      100,
      STATEMENT.map((row, index) => (index ? row.slice(0, 2) : row)),
    );
    expect(await markdownOf([...labels, amount(385, 116, '500'), amount(485, 132, '500')])).toBe(
      markdownTable(STATEMENT),
    );
  });

  it('puts values on the left of a column under a header in its middle', async () => {
    const content = [
      ...rows([90, 210, 330, 450], 100, STATEMENT.slice(0, 1)),
      ...rows([50, 160, 290, 410], 116, STATEMENT.slice(1)),
    ];
    expect(await markdownOf(content)).toBe(markdownTable(STATEMENT));
  });

  it('does not take the first row of an airy table for the header of the page', async () => {
    const table = STATEMENT.map((row) => row.slice(1));
    const content = table.flatMap((row, index) => rows([50, 200, 350], 50 + 30 * index, [row]));
    expect(await markdownOf(content)).toBe(markdownTable(table));
  });

  it('joins the lines of a wrapped cell, and keeps a subheading as a row', async () => {
    const content = [
      ...rows([50, 250], 100, [
        ['Item', 'Cost'],
        ['Tools', ''],
      ]),
      ...lines(50, 132, ['A spade with an ash handle and a', 'stainless blade']),
      text(250, 132, '32.50'),
      ...rows([50, 250], 160, [['Twine', '4.00']]),
    ];
    expect(await markdownOf(content)).toBe(
      markdownTable([
        ['Item', 'Cost'],
        ['Tools', ''],
        ['A spade with an ash handle and a stainless blade', '32.50'],
        ['Twine', '4.00'],
      ]),
    );
  });

  it('joins a wrapped label to the amount on its last line', async () => {
    const cells = [
      ['Item', 'Cost'],
      ['Twine', '4.00'],
    ];
    const content = [
      ...rows([50, 250], 100, cells),
      ...lines(50, 132, ['A spade with an ash handle and a', 'stainless blade']),
      text(250, 144, '32.50'),
    ];
    expect(await markdownOf(content)).toBe(
      markdownTable([...cells, ['A spade with an ash handle and a stainless blade', '32.50']]),
    );
  });

  it('makes one row of the lines between two rules, though the first of them stands alone', async () => {
    const content = [
      ...grid([45, 495], [88, 104, 120, 136, 176]),
      ...rows([50, 150, 300, 400], 100, STATEMENT),
      ...lines(150, 148, ['Direct debit', 'Water board', 'Quarterly']),
      text(400, 160, '90'),
    ];
    expect(await markdownOf(content)).toBe(
      markdownTable([...STATEMENT, ['', 'Direct debit Water board Quarterly', '', '90']]),
    );
  });

  it('repeats the label of a merged cell for each row that it covers', async () => {
    const rules = [...grid([45, 145, 245], [88, 104, 136]), line(145, 120, 245, 120)];
    const cells = rows([50, 150], 100, [
      ['Region', 'Sales'],
      ['North', '10'],
      ['', '20'],
    ]);
    expect(await markdownOf([...rules, ...cells])).toContain('| North | 10 |\n| North | 20 |');
  });

  it('carries a table over to the next page with its header and its empty columns', async () => {
    const rest = [['3 May', 'Rent', '', '900']];
    const sample = [STATEMENT, rest].map((cells, page) => ({
      content: rows([50, 150, 300, 400], page ? 60 : 700, cells),
    }));
    expect((await readPdf(samplePdf(sample))).pages[1].markdown).toBe(markdownTable([STATEMENT[0], ...rest]));
  });

  it('carries a table over to a row whose first line is the start of a wrapped cell', async () => {
    const first = [...rows([50, 150, 300, 400], 700, STATEMENT), text(50, 775, 'Continued overleaf')];
    const rest = [
      text(50, 72, '3 May'),
      ...lines(150, 60, ['Rent for the plot and', 'the shed']),
      text(400, 72, '900'),
    ];
    const { pages } = await readPdf(samplePdf([{ content: first }, { content: rest }]));
    expect(pages[1].markdown).toBe(
      markdownTable([STATEMENT[0], ['3 May', 'Rent for the plot and the shed', '', '900']]),
    );
  });

  it('keeps every number of a sparse table in its own cell', async () => {
    const cell = fc.option(fc.integer({ min: 0, max: 999_999 }).map(String), { nil: '', freq: 3 });
    const body = fc.array(fc.array(cell, { minLength: 4, maxLength: 4 }), { minLength: 1, maxLength: 8 });
    const tables = fc
      .sample(body, { seed: 1, numRuns: 30 })
      .map((body) => [
        ['Name', 'North', 'South', 'East', 'West'],
        ...body.map((row, index) => [`Plot ${index}`, ...row]),
        ['Total', '1', '22', '333', '4444'],
      ]);
    const pages = tables.map((table) => ({
      content: table.flatMap((row, y) =>
        row.map((cell, x) =>
          x && y ? amount(100 + 60 * x, 200 + 13 * y, cell) : text(50 + 60 * x, 200 + 13 * y, cell),
        ),
      ),
    }));
    expect((await readPdf(samplePdf(pages))).pages.map((page) => page.markdown)).toEqual(
      tables.map(markdownTable),
    );
  });

  it('keeps an address, the details beside it and the table below them apart', async () => {
    const details = [
      ['Issued', '3 May'],
      ['Due', '2 June'],
      ['Terms', 'Net 30'],
    ];
    const address = ['Allotment Society', '12 Mill Lane', 'Leeds', 'LS1 4AB'];
    const content = [
      ...lines(50, 150, address),
      ...rows([350, 440], 150, details),
      ...rows([50, 150, 300, 400], 208, STATEMENT),
    ];
    expect(await markdownOf(content)).toBe(
      [address.join('\n'), markdownTable(details), markdownTable(STATEMENT)].join('\n\n'),
    );
  });

  it('keeps a summary that is longer than the address beside it out of the table below', async () => {
    const summary = [
      ['Opening balance', '1,000.00'],
      ['Paid in', '20.00'],
      ['Paid out', '5.00'],
      ['Fees', '1.00'],
    ];
    const content = [
      ...lines(50, 150, ['Allotment Society', '12 Mill Lane', 'Leeds']),
      ...rows([320, 440], 150, summary),
      ...rows([50, 150, 300, 400], 224, STATEMENT),
    ];
    expect(await markdownOf(content)).toContain(`${markdownTable(summary)}\n\n${markdownTable(STATEMENT)}`);
  });

  it('makes no table of a list, of justified prose or of a framed paragraph', async () => {
    const list = rows([50, 80], 100, [
      ['1.', 'Dig'],
      ['2.', 'Sow'],
      ['3.', 'Wait'],
    ]);
    const justified = ['q 9 Tw', ...lines(50, 200, LEFT), 'Q'];
    const framed = [...grid([45, 300], [285, 345]), ...lines(50, 300, RIGHT)];
    expect(await markdownOf([...list, ...justified, ...framed])).not.toContain('|');
  });
});

describe('reading order', () => {
  const [left, right] = [lines(50, 150, LEFT), lines(240, 150, RIGHT)];

  it.each([
    ['column by column', [...left, ...right]],
    ['line by line', left.flatMap((line, index) => [line, right[index]])],
    ['backwards', [...right, ...left]],
  ])('reads two columns in turn when the file writes them %s', async (_, columns) => {
    const content = [
      text(150, 120, 'The flood of last spring', { size: 18 }),
      ...columns,
      text(50, 230, 'The end.'),
    ];
    expect(await markdownOf(content)).toBe(
      ['# The flood of last spring', LEFT.join(' '), RIGHT.join(' '), 'The end.'].join('\n\n'),
    );
  });

  it('makes no columns of a paragraph whose wide spaces happen to line up', async () => {
    const texts = [
      'the rats ate all of our new peas',
      'the star tea was on its old tray',
      'the arts eat up all of her time',
    ];
    expect(await markdownOf(['5 Tw', ...lines(50, 200, texts)])).toBe(texts.join(' '));
  });

  it.each([10, 500])('keeps a note in the margin, at x = %i, out of the sentence beside it', async (x) => {
    const note = lines(x, 162, ['Ask about', 'the wall'], { size: 8 });
    const body = lines(150, 150, LEFT);
    expect(await markdownOf([...body.slice(0, 2), ...note, ...body.slice(2)])).toBe(
      `${LEFT.join(' ')}\n\n[Margin note: Ask about the wall]`,
    );
  });

  it('reads a rotated page, and text that runs up its edge', async () => {
    const content = [
      text(100, 700, 'First line', { angle: 90 }),
      text(112, 700, 'Second line', { angle: 90 }),
      text(300, 300, 'Edge'),
    ];
    expect((await readPage({ content, entries: '/Rotate 90' })).markdown).toBe(
      'First line\nSecond line\n\nEdge',
    );
  });

  it('marks headers and footers, and gives the printed labels of pages', async () => {
    const pages = ['i', '1'].map((number) => ({
      content: [text(50, 40, 'Annual report'), ...lines(50, 150, LEFT), text(300, 770, number)],
    }));
    const catalog = '/PageLabels << /Nums [0 << /S /r >> 1 << /S /D >>] >>';
    expect((await readPdf(samplePdf(pages, { catalog }))).pages).toEqual([
      {
        label: 'Page 1 (printed as i)',
        markdown: `[Header: Annual report]\n\n${LEFT.join(' ')}\n\n[Footer: i]`,
      },
      {
        label: 'Page 2 (printed as 1)',
        markdown: `[Header: Annual report]\n\n${LEFT.join(' ')}\n\n[Footer: 1]`,
      },
    ]);
  });
});

describe('text', () => {
  it.each([
    ['a footnote mark', [text(50, 200, 'It cost 4,200^1^ in all')], 'It cost 4,200<sup>1</sup> in all'],
    [
      'a mark that is drawn last',
      [text(50, 200, '4,200'), text(82, 200, 'in all'), text(75, 196, '1', { size: 6 })],
      '4,200<sup>1</sup> in all',
    ],
    ['a full-sized raised mark', [text(50, 200, '4,200'), text(75, 196, '1')], '4,200<sup>1</sup>'],
    ['powers and indices', [text(50, 200, 'H~2~O at 10^-6^')], 'H<sub>2</sub>O at 10<sup>-6</sup>'],
    [
      'indices and powers that lie half way to the next line, as ReportLab sets them',
      [
        [50, 200, 'H', 10],
        [57.2, 205, '2', 8],
        [61.7, 200, 'O and CO', 10],
        [106.7, 205, '2', 8],
        [50, 217, '6', 8],
        [54.5, 212, 'C at 10', 10],
        [86.8, 207, '3', 8],
      ].map(([x, y, words, size]: [number, number, string, number]) => text(x, y, words, { size })),
      expect.stringMatching(/^H<sub>2<\/sub>O and CO<sub>2<\/sub>\s<sub>6<\/sub>C at 10<sup>3<\/sup>$/),
    ],
    [
      'an index that is nearly as large as its heading',
      [text(50, 200, 'CO', { size: 28 }), text(92, 214, '2', { size: 26 })],
      'CO<sub>2</sub>',
    ],
    ['numbers that nearly touch', [text(50, 200, '12'), text(62.5, 200, '34')], '12 34'],
    ['numbers that overlap', [text(50, 200, '1200'), text(66, 200, '34')], '1200 34'],
    ['letter-spaced text', ['2.5 Tc', text(50, 200, 'PLAN 2030')], 'PLAN 2030'],
    ['text that is printed twice', [text(50, 200, 'Total 50'), text(50.3, 200, 'Total 50')], 'Total 50'],
    [
      'a ligature and a loose accent',
      [text(50, 200, 'Ane cafe', { font: 'Special' }), text(85, 200, 'B', { font: 'Special' })],
      'fine café',
    ],
    ['Hebrew with a number in it', [text(50, 200, 'HG 120 FEDC', { font: 'Special' })], 'שלום 120 אב'],
    [
      'an amount that is painted over',
      [text(50, 200, 'Total 100.00'), filled(73, 190, 50, 14), text(76, 200, '250.00')],
      'Total 250.00\n\n[Hidden: 100.00]',
    ],
    [
      'text on a background, or inside a frame that is drawn later',
      [
        filled(40, 180, 90, 30),
        text(50, 200, 'Total'),
        '40 590 90 30 re 42 592 86 26 re f*',
        text(90, 200, 'is 250 in all'),
      ],
      'Total is 250 in all',
    ],
    [
      'a cell that is cut off at its edge',
      ['q 50 595 50 15 re W n', text(50, 200, 'Seeds and canes 77'), 'Q', text(108, 200, '55.00')],
      'Seeds and canes 77 55.00',
    ],
    [
      'text that is clipped away',
      [text(50, 200, 'Shown'), 'q 0 0 9 9 re W n', text(50, 300, 'Cropped'), 'Q'],
      'Shown\n\n[Hidden: Cropped]',
    ],
    [
      'a fraction',
      [text(50, 200, 'y ='), text(68, 193, 'a + 1'), line(67, 197.5, 91, 197.5), text(76, 207, '2')],
      'y = $\\frac{a + 1}{2}$',
    ],
    [
      'a sum, which is no fraction',
      [text(50, 200, '40'), line(50, 203, 61, 203), text(50, 213, '90')],
      '40\n90',
    ],
    ['a drawn bullet', [filled(50, 195, 4, 4), text(60, 200, 'Fruit')], '- Fruit'],
    [
      'drawn check boxes',
      ['50 599 9 9 re 50 587 9 9 re S 52 603 m 54 601 l 58 607 l S', ...lines(64, 200, ['Shed', 'Water'])],
      '[x] Shed\n[ ] Water',
    ],
    ['a nested list', [text(50, 200, '• Fruit'), text(70, 212, '• Pears')], '- Fruit\n  - Pears'],
    ['code', lines(50, 200, ['if wet:', '    wait()'], { font: 'Mono' }), '```\nif wet:\n    wait()\n```'],
    [
      'struck text, but not underlined text',
      [text(50, 200, 'Pay 90 days 30 days'), line(70, 197, 105, 197), line(108, 201, 143, 201)],
      'Pay ~~90 days~~ 30 days',
    ],
  ])('reads %s', async (_, content, expected) => {
    expect(await markdownOf(content)).toEqual(expected);
  });

  it.each([
    ['or-', 'chard', 'The orchard.', 'orchard'],
    ['well-', 'known', '', 'well-known'],
    ['pre-', 'and', '', 'pre- and'],
    ['or-', 'chard', 'A mea-|dow is a meadow.', 'orchard'],
    ['low-', 'lying', 'A mea-|dow is a low-lying meadow.', 'low-lying'],
    ['low-', 'lying', 'A mea-|dow is a meadow lying low.', 'low-lying'],
  ])('reads %s|%s, in a document that also has "%s", as %s', async (start, end, other, word) => {
    const pages = [[`It reached the ${start}`, `${end} at noon.`], other.split('|')];
    const read = await readPdf(samplePdf(pages.map((texts) => ({ content: lines(50, 200, texts) }))));
    expect(read.pages[0].markdown).toBe(`It reached the ${word} at noon.`);
  });

  it('reads Chinese across and down the page, through a character map', async () => {
    vi.stubGlobal(
      'fetch',
      async (url: string) =>
        new Response(await readFile(`node_modules/pdfjs-dist/cmaps/${basename(url.split('?')[0])}`)),
    );
    onTestFinished(() => void vi.unstubAllGlobals());
    expect(await markdownOf([text(50, 200, '你好世界', { font: 'Chinese' })])).toBe('你好世界');
    const columns = [
      text(288, 200, '世界', { font: 'Vertical' }),
      text(300, 200, '你好', { font: 'Vertical' }),
    ];
    expect(await markdownOf(columns)).toBe('你好\n世界');
  });
});

describe('forms and annotations', () => {
  const field = (box: number[], entries: string) =>
    annotation('Widget', box, `/T (field${box.join('')}) ${entries}`);

  it('gives the value of each kind of field beside its label', async () => {
    const content = [
      text(50, 200, 'Plot wanted: ______________'),
      text(50, 230, 'Soil:'),
      text(65, 260, 'Shed'),
      text(115, 260, 'Water'),
      text(65, 290, 'Yearly'),
      text(50, 320, 'Notes:'),
    ];
    const fields = [
      field([108, 189, 190, 204], '/FT /Tx /V (14B)'),
      field([75, 219, 190, 234], '/FT /Ch /Ff 131072 /V (c) /Opt [[(s) (Sand)] [(c) (Clay)]]'),
      field([50, 251, 60, 261], `/FT /Btn /V /Yes /AS /Yes ${states('Yes')}`),
      field([100, 251, 110, 261], `/FT /Btn /V /Off /AS /Off ${states('Yes')}`),
      field([50, 281, 60, 291], `/FT /Btn /Ff 32768 /V /Year /AS /Year ${states('Year')}`),
      field([82, 309, 190, 324], '/FT /Tx'),
      field([50, 400, 190, 415], '/FT /Tx /V (Rosehill) /TU (Site)'),
      field([50, 500, 190, 515], '/FT /Tx /V (unseen) /F 2'),
    ];
    expect((await markdownOf(content, fields)).split('\n\n')).toEqual([
      'Plot wanted: 14B',
      'Soil: Clay',
      '[x] Shed [ ] Water',
      '[x] Yearly',
      'Notes: ____',
      'Site: Rosehill',
    ]);
  });

  it('keeps comments, highlights, strike-outs, links and stamps', async () => {
    const annotations = [
      annotation('Highlight', [49, 190, 68, 203], '/T (Treasurer) /Contents (Who pays?)'),
      annotation('StrikeOut', [69, 190, 106, 203]),
      annotation('Link', [107, 190, 145, 203], '/A << /S /URI /URI (https://example.com/terms) >>'),
      annotation('Highlight', [49, 290, 80, 303]),
      annotation('Text', [560, 290, 580, 310], '/Contents (Check this)'),
      annotation('FreeText', [500, 310, 580, 330], '/Contents (In the margin) /DA (/Helv 10 Tf)'),
      annotation('Stamp', [50, 400, 90, 420], PAID),
    ];
    const markdown = await markdownOf(
      [text(50, 200, 'Pay 90 days 30 days'), text(50, 300, 'Signed')],
      annotations,
    );
    expect(markdown.split('\n\n')).toEqual([
      'Pay ~~90 days~~ [30 days](https://example.com/terms)',
      '[Comment by Treasurer: Who pays? (on “Pay”)]',
      'Signed',
      '[Highlighted: Signed]',
      '[Comment: Check this]',
      '[Comment: In the margin]',
      '### PAID',
    ]);
  });
});

describe('what is not text', () => {
  const prose = lines(50, 100, LEFT);

  it.each([
    ['a scan', 'scan', [picture(0, 0, 600, 800)]],
    ['a scan with a stamped number', 'scan', [picture(0, 0, 600, 800), text(500, 780, 'No. 17')]],
    ['a photograph', 'figure', [...prose, picture(50, 200, 200, 150)]],
    ['a bar chart', 'figure', [...prose, filled(50, 300, 30, 100), filled(90, 250, 30, 150)]],
    ['a line chart', 'figure', [...prose, '50 400 m 150 480 l 250 430 l S']],
    [
      'a chart of steps',
      'figure',
      [
        ...prose,
        `50 400 m ${[1, 2, 3, 4, 5, 6, 7].map((n) => `${50 + 20 * n} ${380 + 20 * n} l ${50 + 20 * n} ${400 + 20 * n} l`).join(' ')} S`,
      ],
    ],
    ['a logo', undefined, [...prose, picture(500, 20, 40, 40)]],
    ['a shaded paragraph', undefined, [filled(45, 88, 200, 55), ...prose]],
    ['a blank page', undefined, []],
  ])('marks %s as %s', async (_, unread, content) => {
    expect((await readPage({ content })).unread).toBe(unread);
  });

  it('names attached files, an XFA form and text without a map to Unicode', async () => {
    const catalog =
      '/Names << /EmbeddedFiles << /Names [(a) << /F (costs.csv) /EF << /F 4 0 R >> >>] >> >> /AcroForm << /Fields [] /XFA 5 0 R >>';
    const content = [text(50, 200, '+HOOR\x03ZRUOG', { font: 'Unmapped' })];
    const { pages, omissions } = await readPdf(samplePdf([{ content }], { catalog }));
    expect(pages).toEqual([{ label: 'Page 1', markdown: '\ufffd', unread: 'scan' }]);
    expect(omissions).toEqual([
      'the attached file costs.csv',
      'a form in the XFA format, with its values',
      'characters that their font does not identify, shown as \ufffd on page 1',
    ]);
  });
});

describe('opening', () => {
  const pages = [{ content: [text(50, 200, 'Minutes')] }];

  it('reads a file that has only an owner password', async () => {
    expect((await readPdf(samplePdf(pages, { password: '' }))).pages[0].markdown).toBe('Minutes');
  });

  it.each([
    ['locked', samplePdf(pages, { password: 'secret' }), 'It is protected by a password.'],
    ['cut short', samplePdf(pages).slice(0, 300), 'It is damaged, or not a PDF.'],
    ['empty', new Uint8Array(), 'It is empty.'],
  ])('says why a file that is %s cannot be read', async (_, bytes, message) => {
    await expect(readPdf(bytes)).rejects.toThrow(message);
  });

  it.each([
    ['offline', () => Promise.reject(new TypeError('Failed to fetch'))],
    ['missing', async () => new Response('Not found', { status: 404 })],
  ])('gives no text that could be stored when a character map is %s', async (_, fetch) => {
    vi.stubGlobal('fetch', fetch);
    onTestFinished(() => void vi.unstubAllGlobals());
    await expect(readPdf(chinesePdf('你好'))).rejects.toThrow('Try again while online.');
  });

  it.each(['(cut short', 'BT /Regular 10 Tf', '1 0 cm'])(
    'names a page whose content ends in %s',
    async (end) => {
      const { omissions } = await readPdf(samplePdf([{ content: [text(50, 200, 'Half'), end] }]));
      expect(omissions).toEqual(['damaged content on page 1']);
    },
  );

  it('does not take a file whose list of pages is lost for a blank page', async () => {
    const damaged = samplePdf(pages).toString('latin1').replace('/Kids', '/Kxds').replace('/Count', '/Cxunt');
    await expect(readPdf(Buffer.from(damaged, 'latin1'))).rejects.toThrow('It is damaged');
  });

  it('names a damaged page, and reads those before it', async () => {
    const whole = Buffer.from(samplePdf([...pages, ...pages, ...pages])).toString('latin1');
    const damaged = whole.replace(/(?<=\/Kids \[\d+ 0 R )\d+/, '99');
    const { pages: read, omissions } = await readPdf(new Uint8Array(Buffer.from(damaged, 'latin1')));
    expect(read.map((page) => page.markdown)).toEqual(['Minutes', '']);
    expect(omissions).toEqual(['damaged content on page 2 and any pages that follow']);
  });

  it('does not let a page whose content is damaged pass for blank or whole', async () => {
    const garbled = { content: [text(50, 200, 'Half'), '\x81\x92'] };
    const { pages: read, omissions } = await readPdf(samplePdf([...pages, garbled]));
    expect([read[1].markdown, omissions]).toEqual(['Half', ['damaged content on page 2']]);
    await expect(readPdf(samplePdf([{ content: ['\x81\x92 )'] }]))).rejects.toThrow('It is damaged');
  });
});
