import { beforeAll, describe, expect, it } from 'vitest';
import '../support/pdfjs-in-node';
import { markdownTable } from '$lib/workspace/formats/markdown';
import { readPdf } from '$lib/workspace/formats/pdf/read';
import { libreOffice, popplerText } from './programs';

const p = (text: string, style = 'Body') => `<text:p text:style-name="${style}">${text}</text:p>`;
const span = (style: string, text: string) => `<text:span text:style-name="${style}">${text}</text:span>`;
const style = (name: string, family: string, properties: string) =>
  `<style:style style:name="${name}" style:family="${family}">${properties}</style:style>`;
const textStyle = (name: string, attributes: string) =>
  style(name, 'text', `<style:text-properties ${attributes}/>`);
const paragraphStyle = (name: string, attributes: string, text = '') =>
  style(name, 'paragraph', `<style:paragraph-properties ${attributes}/><style:text-properties ${text}/>`);
const cellStyle = (name: string, attributes: string) =>
  style(name, 'table-cell', `<style:table-cell-properties fo:padding="0.1cm" ${attributes}/>`);

const STYLES = [
  paragraphStyle('Body', 'fo:margin-bottom="0.3cm"'),
  paragraphStyle('Justified', 'fo:margin-bottom="0.3cm" fo:text-align="justify"'),
  paragraphStyle('Title', 'fo:margin-bottom="0.4cm"', 'fo:font-size="22pt"'),
  paragraphStyle('Left', ''),
  paragraphStyle('Right', 'fo:text-align="end"'),
  paragraphStyle('Small', '', 'fo:font-size="8pt"'),
  paragraphStyle('Backwards', 'fo:margin-bottom="0.4cm" style:writing-mode="rl-tb" fo:text-align="end"'),
  paragraphStyle('Upwards', '', 'style:text-rotation-angle="90"'),
  textStyle('Raised', 'style:text-position="super 58%"'),
  textStyle('Lowered', 'style:text-position="sub 58%"'),
  textStyle('Struck', 'style:text-line-through-style="solid"'),
  textStyle('Underlined', 'style:text-underline-style="solid"'),
  textStyle('Spaced', 'fo:letter-spacing="0.1cm"'),
  cellStyle('Ruled', 'fo:border="0.5pt solid #000000"'),
  cellStyle('Plain', 'fo:border="none"'),
  cellStyle('Centred', 'fo:border="none" style:vertical-align="middle"'),
  cellStyle('Lined', 'fo:border-bottom="0.5pt solid #000000"'),
  cellStyle('Barred', 'fo:border-left="0.5pt solid #000000" fo:border-right="0.5pt solid #000000"'),
  ...[2, 3].map((count) =>
    style(
      `Columns${count}`,
      'section',
      `<style:section-properties><style:columns fo:column-count="${count}" fo:column-gap="0.6cm"/></style:section-properties>`,
    ),
  ),
  style(
    'Note',
    'graphic',
    '<style:graphic-properties style:horizontal-pos="from-left" style:horizontal-rel="page" fo:border="none" style:wrap="run-through"/>',
  ),
].join('');

const NAMESPACES = Object.entries({
  office: 'office',
  text: 'text',
  table: 'table',
  style: 'style',
  draw: 'drawing',
  fo: 'xsl-fo-compatible',
  svg: 'svg-compatible',
})
  .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
  .join(' ');

/** A text document in LibreOffice's flat XML format. */
function fodt(body: string, { page = '', edges = '' } = {}) {
  const layout = `<style:page-layout style:name="Page"><style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm" fo:margin-top="1.5cm" fo:margin-bottom="1.5cm" fo:margin-left="3cm" fo:margin-right="3cm" ${page}/><style:header-style><style:header-footer-properties fo:margin-bottom="0.5cm"/></style:header-style><style:footer-style><style:header-footer-properties fo:margin-top="0.5cm"/></style:footer-style></style:page-layout>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
    <office:document ${NAMESPACES} xmlns:xlink="http://www.w3.org/1999/xlink" office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
    <office:automatic-styles>${STYLES}${layout}</office:automatic-styles>
    <office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page">${edges}</style:master-page></office:master-styles>
    <office:body><office:text>${body}</office:text></office:body></office:document>`;
}

function table(rows: string[][], cells: string, header = 'Left') {
  const cell = (text: string, row: number) =>
    `<table:table-cell table:style-name="${cells}">${p(text, row === 0 ? header : /^[\d,.]+$/.test(text) ? 'Right' : 'Left')}</table:table-cell>`;
  const body = rows.map(
    (row, index) => `<table:table-row>${row.map((text) => cell(text, index)).join('')}</table:table-row>`,
  );
  return `<table:table><table:table-column table:number-columns-repeated="${rows[0].length}"/>${body.join('')}</table:table>`;
}

const VOCABULARY =
  'the office first filled a difficult form about flooding while gardeners measured every plot along our northern boundary'.split(
    ' ',
  );
const paragraphs = (count: number) =>
  Array.from({ length: count }, (_, index) => {
    const words = Array.from(
      { length: 30 + ((index * 7) % 23) },
      (_, at) => VOCABULARY[(at * at + 5 * index + at * index) % VOCABULARY.length],
    );
    return `Part ${index + 1} says ${words.join(' ')}.`;
  });
const prose = (count: number, style: string) =>
  paragraphs(count)
    .map((text) => p(text, style))
    .join('');
const columns = (count: number, body: string) =>
  `<text:section text:style-name="Columns${count}" text:name="Section">${body}</text:section>`;

const STATEMENT = [
  ['Date', 'Details', 'Paid in', 'Paid out', 'Note'],
  ['1 May', 'Transfer', '500', '', ''],
  ['2 May', 'Transfer', '', '500', 'Rent'],
  ['3 May', 'Seeds and canes for the Spring Fair', '', '1,204.50', 'See the second receipt'],
  ['4 May', 'Refund', '12', '', 'Late'],
];
const TERMS = [
  ['Term', 'Meaning'],
  ...paragraphs(3).map((text, index) => [
    `What the rules mean when they speak of a plot of the kind numbered ${index}`,
    text,
  ]),
];
const LEDGER = [
  STATEMENT[0].slice(0, 4),
  ...Array.from({ length: 70 }, (_, day) => [
    `Day ${day}`,
    'Fee',
    day < 9 ? '500' : '',
    day < 9 ? '' : '500',
  ]),
];
const [HEBREW, ARABIC] = ['המחיר הוא 4,200 שקלים (כולל מס) עבור Easel היום.', 'مرحبا بكم في عام 2026'];
const CHINESE = '春天来了，河水上涨，农民们开始在田里播种。'.repeat(4);
const list = (...items: string[]) => `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
const around = (body: string) => fodt(prose(1, 'Body') + body + p('') + prose(1, 'Justified'));

/** Each document, with the pieces of Markdown that it must give, in this order. */
const CASES: Record<string, [source: string, ...expected: string[]]> = {
  'inline.fodt': [
    fodt(
      p('Report', 'Title') +
        p(
          `It cost 4,200<text:note text:note-class="footnote"><text:note-body>${p('Before tax.')}</text:note-body></text:note> for 10${span('Raised', '6')} litres of H${span('Lowered', '2')}O.`,
        ) +
        p(
          `Pay in ${span('Struck', '90 days')} ${span('Underlined', '30 days')}, as <text:a xlink:href="https://example.com/terms">the terms</text:a> say.`,
        ) +
        p(span('Spaced', 'Spaced out in 2026')) +
        p('Größe, naïve café, Ελληνικά, русский.'),
    ),
    '# Report',
    'It cost 4,200<sup>1</sup> for 10<sup>6</sup> litres of H<sub>2</sub>O.',
    'Pay in ~~90 days~~ 30 days, as [the terms](https://example.com/terms) say.',
    'Spaced out in 2026',
    'Before tax.',
  ],
  ...Object.fromEntries(
    ['Ruled', 'Plain', 'Centred', 'Lined', 'Barred'].flatMap((cells) => [
      [`statement-${cells}.fodt`, [around(table(STATEMENT, cells)), `\n\n${markdownTable(STATEMENT)}\n\n`]],
      [`terms-${cells}.fodt`, [around(table(TERMS, cells)), `\n\n${markdownTable(TERMS)}\n\n`]],
    ]),
  ),
  ...Object.fromEntries(
    ['Ruled', 'Plain'].map((cells) => [
      `ledger-${cells}.fodt`,
      [
        fodt(table(LEDGER, cells)),
        '| Day 0 | Fee | 500 |  |',
        '| Date | Details | Paid in | Paid out |',
        '| Day 69 | Fee |  | 500 |',
      ],
    ]),
  ),
  'turned-header.fodt': [around(table(STATEMENT, 'Ruled', 'Upwards')), markdownTable(STATEMENT)],
  'two-columns.fodt': [
    fodt(p('Floods', 'Title') + columns(2, prose(6, 'Justified')) + p('The end.')),
    '# Floods',
    ...paragraphs(6).map((text) => text.slice(0, 25)),
    'The end.',
  ],
  'three-columns.fodt': [
    fodt(columns(3, prose(9, 'Body'))),
    ...paragraphs(9).map((text) => text.slice(0, 11)),
  ],
  'table-in-column.fodt': [
    fodt(columns(2, prose(2, 'Body') + table(LEDGER.slice(7, 12), 'Plain') + p('') + prose(5, 'Justified'))),
    paragraphs(2)[1],
    markdownTable(LEDGER.slice(7, 12)),
  ],
  'margin.fodt': [
    fodt(
      p(
        `<draw:frame draw:style-name="Note" text:anchor-type="paragraph" svg:x="18.4cm" svg:width="2.2cm"><draw:text-box>${p('Ask the council about this', 'Small')}</draw:text-box></draw:frame>${paragraphs(1)[0]}`,
      ) + p('The end.'),
    ),
    `${paragraphs(1)[0]}\n\n[Margin note: Ask the council about this]`,
  ],
  'long.fodt': [
    fodt(prose(40, 'Justified'), {
      edges: `<style:header>${p('Annual report', 'Left')}</style:header><style:footer>${p('Sheet <text:page-number/>', 'Right')}</style:footer>`,
    }),
    '[Header: Annual report]',
    paragraphs(3).join('\n\n'),
    '[Footer: Sheet 1]',
    '[Header: Annual report]',
    '[Footer: Sheet 2]',
  ],
  'scripts.fodt': [
    fodt(p(HEBREW, 'Backwards') + p(ARABIC, 'Backwards') + p(CHINESE) + p('He said שלום עולם twice.')),
    HEBREW,
    ARABIC,
    CHINESE,
    'He said שלום עולם twice.',
  ],
  'downwards.fodt': [
    fodt(p(CHINESE.replace(/[，。]/g, ''), 'Left'), { page: 'style:writing-mode="tb-rl"' }),
    '春天来了河水上涨农民们开始在田里播种',
  ],
  'lists.html': [
    `<!doctype html><html><body><p>To do.</p><h1>Jobs</h1>${list(`Fruit${list('Pears')}`, paragraphs(1)[0])}<ol><li>Dig</li><li>Sow</li></ol>`,
    '# Jobs',
    '- Fruit',
    '  - Pears',
    `- ${paragraphs(1)[0]}`,
    '1. Dig',
    '2. Sow',
  ],
  'sheet.csv': [
    LEDGER.slice(0, 12)
      .map((row) => row.join(','))
      .join('\n'),
    markdownTable(LEDGER.slice(0, 12)),
  ],
};

/** Poppler runs a raised mark into the word before it, and gives text that has no spaces in its own pieces. */
const wordsOf = (text: string) =>
  text.normalize('NFKC').match(/\p{sc=Han}|[[\p{L}\p{N}]--\p{sc=Han}]+/gv) ?? [];

describe('PDFs that LibreOffice makes', () => {
  let pdfs: Awaited<ReturnType<typeof libreOffice>>;
  beforeAll(async () => {
    pdfs = await libreOffice(
      Object.fromEntries(Object.entries(CASES).map(([name, [source]]) => [name, source])),
      'pdf',
    );
  });

  it.each(Object.keys(CASES))(
    'reads %s as it is laid out, with every word that Poppler finds',
    async (name) => {
      const { pages, omissions } = await readPdf(pdfs[name]);
      const markdown = pages.map((page) => page.markdown).join('\n\n');
      let rest = markdown;
      for (const piece of CASES[name].slice(1)) {
        expect(rest).toContain(piece);
        rest = rest.slice(rest.indexOf(piece) + piece.length);
      }
      const found = new Set([...wordsOf(markdown), ...wordsOf(markdown.replace(/<\/?su[bp]>/g, ''))]);
      expect(wordsOf(await popplerText(pdfs[name])).filter((word) => !found.has(word))).toEqual([]);
      expect([...omissions, ...pages.flatMap((page) => page.unread ?? [])]).toEqual([]);
    },
  );
});
