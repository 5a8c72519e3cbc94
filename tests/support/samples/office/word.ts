import { officeFile, type SamplePart } from './package';

/** Properties as elements: `set({ b: '', pStyle: 'Title' })`. An empty value gives an element without one. */
export const set = (properties: Record<string, string | number>) =>
  Object.entries(properties)
    .map(([name, value]) => (value === '' ? `<w:${name}/>` : `<w:${name} w:val="${value}"/>`))
    .join('');

/** A run of text, or of other content such as a break. */
export const run = (content: string, properties = '') =>
  `<w:r><w:rPr>${properties}</w:rPr>${content.startsWith('<') ? content : `<w:t xml:space="preserve">${content}</w:t>`}</w:r>`;

/** A paragraph of texts and runs. */
export const paragraph = (content: string | string[], properties = '') =>
  `<w:p><w:pPr>${properties}</w:pPr>${[content]
    .flat()
    .map((each) => (each.startsWith('<') ? each : run(each)))
    .join('')}</w:p>`;

export const cell = (content: string, properties = '') =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${content.startsWith('<') ? content : paragraph(content)}</w:tc>`;
export const row = (cells: string[], properties = '') =>
  `<w:tr><w:trPr>${properties}</w:trPr>${cells.map((each) => (/^<w:(tc|sdt)>/.test(each) ? each : cell(each))).join('')}</w:tr>`;
export const table = (columns: number, ...rows: string[]) =>
  `<w:tbl><w:tblPr><w:tblW w:w="5000" w:type="pct"/></w:tblPr><w:tblGrid>${'<w:gridCol w:w="2000"/>'.repeat(columns)}</w:tblGrid>${rows.join('')}</w:tbl>`;

export const fieldCharacter = (type: string, form = '') =>
  run(`<w:fldChar w:fldCharType="${type}">${form && `<w:ffData>${form}</w:ffData>`}</w:fldChar>`);
export const instruction = (text: string) => run(`<w:instrText xml:space="preserve"> ${text} </w:instrText>`);
export const field = (code: string, result?: string, form = '') =>
  fieldCharacter('begin', form) +
  instruction(code) +
  (result === undefined ? '' : fieldCharacter('separate') + run(result)) +
  fieldCharacter('end');

export const drawing = (graphic: string, description = '') =>
  `<w:drawing><wp:inline><wp:extent cx="4000000" cy="2000000"/><wp:docPr id="1" name="Drawing" descr="${description}"/>${graphic}</wp:inline></w:drawing>`;

export const style = (id: string, content: string, type = 'paragraph', name = id) =>
  `<w:style w:type="${type}" w:styleId="${id}">${set({ name })}${content}</w:style>`;

export const level = (index: number, format: string, text: string, more = '') =>
  `<w:lvl w:ilvl="${index}">${set({ start: 1, numFmt: format })}${more}${set({ lvlText: text })}</w:lvl>`;
export const abstractList = (id: number, ...levels: string[]) =>
  `<w:abstractNum w:abstractNumId="${id}">${levels.join('')}</w:abstractNum>`;
export const list = (id: number, abstractNumId = id, overrides = '') =>
  `<w:num w:numId="${id}">${set({ abstractNumId })}${overrides}</w:num>`;
export const inList = (numId: number, ilvl = 0) => `<w:numPr>${set({ ilvl, numId })}</w:numPr>`;

export const margin = (type: 'header' | 'footer', name: string, content: string): SamplePart => {
  const root = type === 'header' ? 'w:hdr' : 'w:ftr';
  return { type, path: `word/${name}.xml`, content: `<${root}>${content}</${root}>` };
};

export interface WordSample {
  body: string | string[];
  /** The content of other parts, by their type, such as `styles` or `footnotes`. */
  parts?: Record<string, string>;
  related?: Record<string, SamplePart>;
  /** The number of pages in the file's statistics. */
  pages?: number;
}

export function wordFile(
  { body, parts = {}, related, pages }: WordSample,
  rewrite?: Parameters<typeof officeFile>[1],
) {
  const others = Object.entries({ styles: '', ...parts }).map(([type, content]) => [
    type,
    { type, path: `word/${type}.xml`, content: `<w:${type}>${content}</w:${type}>` },
  ]);
  const main = {
    type: 'officeDocument',
    path: 'word/document.xml',
    content: `<w:document><w:body>${[body].flat().join('')}</w:body></w:document>`,
    related: { ...Object.fromEntries(others), ...related },
  };
  const content = `<Properties><Pages>${pages}</Pages></Properties>`;
  const statistics = { type: 'extended-properties', path: 'docProps/app.xml', content };
  return officeFile(pages ? { main, statistics } : { main }, rewrite);
}
