import { zipOf } from './zip';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const TYPES = `${SCHEMAS}/officeDocument/2006/relationships`;
const NAMESPACES = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${TYPES}"`;
const DRAWING = `xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${TYPES}"`;

export interface SampleSheet {
  name: string;
  /** The content of `<worksheet>`. */
  xml: string;
  state?: string;
  /** The type and the target of the relationships `rId1`, `rId2` and so on. */
  related?: [type: string, target: string][];
}

export interface SampleWorkbook {
  sheets: SampleSheet[];
  /** The content of each `<si>`. */
  strings?: string[];
  /** Style 1 has the first of these number formats, given as a built-in id or a code. The last style is struck out. */
  formats?: (number | string)[];
  /** Further relationships of the workbook. */
  related?: SampleSheet['related'];
  date1904?: boolean;
  fullCalcOnLoad?: boolean;
  parts?: Record<string, string | Uint8Array>;
  /** Changes the XML of each sheet. */
  rewrite?: (xml: string) => string;
}

function relationships(related: [string, string][]) {
  const items = related.map(
    ([type, target], at) =>
      `<Relationship Id="rId${at + 1}" Type="${TYPES}/${type}" Target="${target}"${type === 'hyperlink' ? ' TargetMode="External"' : ''}/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

function styles(formats: (number | string)[]) {
  const codes = formats.map((code, at) =>
    typeof code === 'string'
      ? `<numFmt numFmtId="${200 + at}" formatCode="${code.replaceAll('"', '&quot;')}"/>`
      : '',
  );
  const ids = [0, ...formats.map((code, at) => (typeof code === 'string' ? 200 + at : code))];
  const xfs = ids.map((id) => `<xf numFmtId="${id}" fontId="0" applyNumberFormat="1"/>`);
  return `<styleSheet ${NAMESPACES}><numFmts>${codes.join('')}</numFmts><fonts><font/><font><strike/></font></fonts><cellXfs>${xfs.join('')}<xf fontId="1"/></cellXfs></styleSheet>`;
}

/** A workbook from its XML, so that a test can write what only some programs do. */
export function workbookOf({
  sheets,
  strings = [],
  formats = [],
  rewrite = String,
  ...rest
}: SampleWorkbook) {
  const tabs = sheets.map(
    ({ name, state = 'visible' }, at) =>
      `<sheet name="${name}" sheetId="${at + 1}" state="${state}" r:id="rId${at + 1}"/>`,
  );
  return zipOf({
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>`,
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${NAMESPACES}><workbookPr date1904="${Boolean(rest.date1904)}"/><sheets>${tabs.join('')}</sheets><calcPr fullCalcOnLoad="${Boolean(rest.fullCalcOnLoad)}"/></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...sheets.map((_, at): [string, string] => ['worksheet', `sheet${at}.xml`]),
      ['styles', 'styles.xml'],
      ['sharedStrings', '/xl/strings.xml'],
      ...(rest.related ?? []),
    ]),
    'xl/styles.xml': styles(formats),
    'xl/strings.xml': `<sst ${NAMESPACES}>${strings.map((item) => `<si>${item}</si>`).join('')}</sst>`,
    ...Object.fromEntries(
      sheets.flatMap(({ xml, related = [] }, at) => [
        [`xl/sheet${at}.xml`, rewrite(`<worksheet ${NAMESPACES}>${xml}</worksheet>`)],
        [`xl/_rels/sheet${at}.xml.rels`, relationships(related)],
      ]),
    ),
    ...rest.parts,
  });
}

/** `<sheetData>` without references. A string is text unless it is a `<c>` element. */
export function sheetData(...rows: (string | number)[][]) {
  const cell = (value: string | number) => {
    if (typeof value === 'number') return `<c><v>${value}</v></c>`;
    return value.startsWith('<c') ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  return `<sheetData>${rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('')}</sheetData>`;
}

export const styled = (style: number, value: number | string) => `<c s="${style}"><v>${value}</v></c>`;

const anchor = (row: number, shape: string) =>
  `<oneCellAnchor><from><col>0</col><colOff>0</colOff><row>${row}</row><rowOff>0</rowOff></from><ext cx="2000000" cy="600000"/>${shape}<clientData/></oneCellAnchor>`;

/** A drawing with a text box, a picture and a chart of `values`, whose stored copy is `cache`. */
export function drawingParts(values: string, cache = '') {
  const shapes = [
    '<sp><nvSpPr><cNvPr id="2" name="Box"/><cNvSpPr txBox="1"/></nvSpPr><spPr><a:prstGeom prst="rect"/></spPr><txBody><a:bodyPr/><a:p><a:r><a:t>Provisional figures</a:t></a:r></a:p></txBody></sp>',
    '<pic><nvPicPr><cNvPr id="3" name="Logo" descr="The logo"/></nvPicPr><blipFill><a:blip r:embed="rId1"/></blipFill></pic>',
    `<graphicFrame><nvGraphicFramePr><cNvPr id="4" name="Chart"/></nvGraphicFramePr><a:graphic><a:graphicData><chart r:id="rId2"/></a:graphicData></a:graphic></graphicFrame>`,
  ];
  return {
    'xl/drawing.xml': `<wsDr xmlns="${SCHEMAS}/drawingml/2006/spreadsheetDrawing" ${DRAWING}>${shapes.map((shape, at) => anchor(10 + at * 5, shape)).join('')}</wsDr>`,
    'xl/_rels/drawing.xml.rels': relationships([
      ['image', 'logo.png'],
      ['chart', 'chart.xml'],
    ]),
    'xl/logo.png': 'png',
    'xl/chart.xml': `<chartSpace xmlns="${SCHEMAS}/drawingml/2006/chart"><chart><plotArea><lineChart><ser><val><numRef><f>${values}</f>${cache}</numRef></val></ser></lineChart></plotArea></chart></chartSpace>`,
  };
}

/** Orders with most of what a sheet can show, and a hidden second sheet. */
export function ordersWorkbook() {
  const amount = (formula: string, value: number) => `<c s="2">${formula}<v>${value}</v></c>`;
  const rows = sheetData(
    ['Orders of March'],
    ['Item', 'Sent', 'Count', 'Cost', 'Amount'],
    [
      '<c t="s"><v>0</v></c>',
      styled(1, 45352),
      2,
      600.25,
      amount('<f t="shared" ref="E3:E4" si="0">C3*D3</f>', 1200.5),
    ],
    ['<c t="s"><v>1</v></c>', styled(1, 45353), 3, 10, amount('<f t="shared" si="0"/>', 30)],
    ['Total', '<c/>', '<c/>', '<c/>', amount('<f>SUM(E3:E4)</f>', 1230.5)],
  );
  const after = `<mergeCells><mergeCell ref="A1:E1"/></mergeCells><hyperlinks><hyperlink ref="A2" r:id="rId1"/></hyperlinks><headerFooter><oddHeader>&amp;L&amp;"Arial,Bold"&amp;12Sales &amp;&amp; costs&amp;R&amp;A</oddHeader><oddFooter>&amp;CInternal</oddFooter></headerFooter><drawing r:id="rId3"/>`;
  return workbookOf({
    sheets: [
      {
        name: 'Orders',
        xml: `<cols><col min="4" max="4" hidden="1"/><col min="1" max="2" width="20"/></cols>${rows}${after}`,
        related: [
          ['hyperlink', 'https://example.com/items'],
          ['comments', 'comments.xml'],
          ['drawing', 'drawing.xml'],
        ],
      },
      {
        name: 'Rates',
        state: 'hidden',
        xml: sheetData(['Tax', 'Rate'], ['VAT', styled(3, 0.195)]).replace(/(.*)<row>/, '$1<row hidden="1">'),
      },
    ],
    strings: [
      '<r><t xml:space="preserve">Tiles, m</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r>',
      '<r><rPr><strike/></rPr><t>Glue</t></r><r><t xml:space="preserve"> Mortar</t></r>',
    ],
    formats: ['dd/mm/yyyy', '#,##0.00 "€"', 10],
    parts: {
      'xl/comments.xml': `<comments ${NAMESPACES}><authors><author>Accounts</author></authors><commentList><comment ref="C4" authorId="0"><text><r><t>Accounts:</t></r><r><t xml:space="preserve">\nCounted twice</t></r></text></comment></commentList></comments>`,
      ...drawingParts('Orders!$C$3:$C$4'),
    },
  });
}
