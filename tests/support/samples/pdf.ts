import { createHash } from 'node:crypto';

/** Places are in points from the top left corner of a page of this size. */
const [WIDTH, HEIGHT] = [600, 800];

export interface SamplePage {
  /** Drawing operators, such as `text` and `line` give. */
  content?: string[];
  /** The entries of each annotation, such as `annotation` gives. */
  annotations?: string[];
  /** Its left, bottom, right and top, in the file's own coordinates. */
  box?: number[];
  /** Further entries of the page, such as `/Rotate 90`. */
  entries?: string;
}

export interface SampleOptions {
  /** Further entries of the catalog. */
  catalog?: string;
  /** Encrypts the file. With an empty password, it opens for anyone and only its owner may change it. */
  password?: string;
  /** Further pictures by name, each as its entries and its data. */
  pictures?: Record<string, [entries: string, data: string]>;
  /** Leaves out the comment that marks a PDF as binary, so that the file is also valid text. */
  ascii?: boolean;
}

const descendant = (name: string, collection: string) =>
  `/DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /${name} /CIDSystemInfo << /Registry (Adobe) /Ordering (${collection}) /Supplement 0 >> /FontDescriptor << /Type /FontDescriptor /FontName /${name} /Flags 6 >> >>]`;

const FONTS = {
  Regular: '/Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding',
  Bold: '/Subtype /Type1 /BaseFont /Helvetica-Bold /Encoding /WinAnsiEncoding',
  Mono: '/Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding',
  Signs: '/Subtype /Type1 /BaseFont /ZapfDingbats',
  /** Has other glyphs in place of A to H: the ligature fi, an acute accent, and six Hebrew letters. */
  Special: `/Subtype /Type1 /BaseFont /Helvetica /FirstChar 32 /LastChar 122 /Widths [${'500 '.repeat(91)}] /Encoding << /Differences [65 /fi /acute /uni05E9 /uni05DC /uni05D5 /uni05DD /uni05D0 /uni05D1] >>`,
  /** These take UTF-16, and the second writes downwards. */
  Chinese: `/Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H ${descendant('STSong-Light', 'GB1')}`,
  Vertical: `/Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-V ${descendant('STSong-Light', 'GB1')}`,
  /** Takes the numbers of glyphs, and does not say which characters those are. */
  Unmapped: `/Subtype /Type0 /BaseFont /Secret /Encoding /Identity-H ${descendant('Secret', 'Identity')}`,
};

export interface TextStyle {
  size?: number;
  font?: keyof typeof FONTS;
  /** In degrees anticlockwise. */
  angle?: number;
}

/** Text whose baseline starts at a point. A part such as `^1^` is raised, and one such as `~2~` is lowered. */
export function text(
  x: number,
  y: number,
  words: string,
  { size = 10, font = 'Regular', angle = 0 }: TextStyle = {},
) {
  const wide = FONTS[font].includes('Type0');
  const parts = words.split(/(\^.*?\^|~.*?~)/).map((part) => {
    const rise = { '^': 0.35, '~': -0.2 }[part.charAt(0)];
    const shown = rise ? part.slice(1, -1) : part;
    const bytes = wide
      ? Buffer.from(shown, 'utf16le').swap16()
      : Buffer.from(shown.replace('•', '\x95'), 'latin1');
    return `/${font} ${rise ? 0.7 * size : size} Tf ${(rise ?? 0) * size} Ts <${bytes.toString('hex')}> Tj`;
  });
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((angle * Math.PI) / 180).toFixed(4));
  return `BT ${cos} ${sin} ${-sin} ${cos} ${x} ${HEIGHT - y} Tm ${parts.join(' ')} ET`;
}

/** A number that ends at `right`. */
export const amount = (right: number, y: number, digits: string) =>
  text(right - 5.56 * digits.length + 2.78 * (digits.match(/[.,]/g)?.length ?? 0), y, digits);

export const lines = (x: number, y: number, texts: string[], style?: TextStyle) =>
  texts.map((words, index) => text(x, y + 12 * index, words, style));

/** Rows of cells that start at `xs`, each row 16 points below the last. */
export const rows = (xs: number[], y: number, cells: string[][]) =>
  cells.flatMap((row, index) => row.map((cell, column) => text(xs[column], y + 16 * index, cell)));

export const line = (x1: number, y1: number, x2: number, y2: number) =>
  `${x1} ${HEIGHT - y1} m ${x2} ${HEIGHT - y2} l S`;

export const grid = (xs: number[], ys: number[]) => [
  ...xs.map((x) => line(x, ys[0], x, ys.at(-1)!)),
  ...ys.map((y) => line(xs[0], y, xs.at(-1)!, y)),
];

export const filled = (x: number, y: number, width: number, height: number) =>
  `q 0.8 g ${x} ${HEIGHT - y - height} ${width} ${height} re f Q`;

export const picture = (x: number, y: number, width: number, height: number) =>
  `q ${width} 0 0 ${height} ${x} ${HEIGHT - y - height} cm /Picture Do Q`;

export function annotation(subtype: string, [left, top, right, bottom]: number[], entries = '') {
  const [high, low] = [HEIGHT - top, HEIGHT - bottom];
  const quad = [left, high, right, high, left, low, right, low].join(' ');
  return `/Type /Annot /Subtype /${subtype} /Rect [${left} ${low} ${right} ${high}] /QuadPoints [${quad}] ${entries}`;
}

/** Entries that give a check box or a radio button its two looks. */
export const states = (on: string) => `/AP << /N << /${on} 4 0 R /Off 4 0 R >> >>`;

/** The appearance of a stamp that says PAID. */
export const PAID = '/AP << /N 5 0 R >>';

/** A reference to a page, counted from 1. */
export const pageReference = (page: number) => `${5 + page} 0 R`;

const md5 = (...parts: Uint8Array[]) => createHash('md5').update(Buffer.concat(parts)).digest();

function rc4(key: Uint8Array, data: Uint8Array) {
  const box = Array.from({ length: 256 }, (_, index) => index);
  const swap = (a: number, b: number) => ([box[a], box[b]] = [box[b], box[a]]);
  for (let i = 0, j = 0; i < 256; i++) swap(i, (j = (j + box[i] + key[i % key.length]) & 255));
  let [i, j] = [0, 0];
  return Buffer.from(data).map((byte) => {
    swap((i = (i + 1) & 255), (j = (j + box[i]) & 255));
    return byte ^ box[(box[i] + box[j]) & 255];
  }) as Buffer;
}

/** The standard's first kind of encryption, with a key of 40 bits and permissions that forbid copying. */
function encryption(password: string) {
  const padding = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');
  const padded = (text: string) => Buffer.concat([Buffer.from(text), padding]).subarray(0, 32);
  const owner = rc4(md5(padded('owner')).subarray(0, 5), padded(password));
  const key = md5(padded(password), owner, Buffer.from('c0ffffff', 'hex'), Buffer.from('id')).subarray(0, 5);
  const keys = `/O <${owner.toString('hex')}> /U <${rc4(key, padding).toString('hex')}>`;
  return {
    trailer: `/ID [(id) (id)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -64 ${keys} >>`,
    encrypt: (data: string, number: number) =>
      rc4(
        md5(key, Buffer.from([number, number >> 8, 0, 0, 0])).subarray(0, 10),
        Buffer.from(data, 'latin1'),
      ).toString('latin1'),
  };
}

export function samplePdf(pages: SamplePage[], options: SampleOptions = {}) {
  const { catalog = '', password, pictures = {}, ascii } = options;
  const cipher = password === undefined ? undefined : encryption(password);
  const objects = ['', ''];
  const add = (entries: string) => `${objects.push(`<< ${entries} >>`)} 0 R`;
  const addStream = (entries: string, data: string) => {
    const stored = cipher?.encrypt(data, objects.length + 1) ?? data;
    return `${objects.push(`<< ${entries} /Length ${data.length} >>\nstream\n${stored}\nendstream`)} 0 R`;
  };
  const image = addStream(
    '/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8',
    'x',
  );
  addStream('/Subtype /Form /BBox [0 0 10 10]', '');
  const stamp = `/Subtype /Form /BBox [0 0 40 20] /Resources << /Font << /F << /Type /Font ${FONTS.Bold} >> >> >>`;
  addStream(stamp, 'BT /F 12 Tf 4 6 Td (PAID) Tj ET');
  // The pages come next, so that a link can name one before it is written.
  const firstPage = objects.length;
  objects.push(...pages.map(() => ''));
  const others = Object.entries(pictures).map(([name, stream]) => `/${name} ${addStream(...stream)}`);
  const fonts = Object.entries(FONTS).map(([name, entries]) => `/${name} ${add(`/Type /Font ${entries}`)}`);
  const resources = add(
    `/Font << ${fonts.join(' ')} >> /XObject << /Picture ${image} ${others.join(' ')} >>`,
  );
  const fields: string[] = [];
  const kids = pages.map(
    ({ content = [], annotations = [], box = [0, 0, WIDTH, HEIGHT], entries = '' }, at) => {
      const references = annotations.map(add);
      fields.push(...references.filter((_, index) => annotations[index].includes('/Widget')));
      const parts = `/Resources ${resources} /Contents ${addStream('', content.join('\n'))} /Annots [${references.join(' ')}]`;
      objects[firstPage + at] =
        `<< /Type /Page /Parent 2 0 R /MediaBox [${box.join(' ')}] ${parts} ${entries} >>`;
      return pageReference(at + 1);
    },
  );
  const form = fields.length > 0 ? `/AcroForm << /Fields [${fields.join(' ')}] /DR ${resources} >>` : '';
  objects[0] = `<< /Type /Catalog /Pages 2 0 R ${form} ${catalog} >>`;
  objects[1] = `<< /Type /Pages /Kids [${kids.join(' ')}] /Count ${kids.length} >>`;

  let file = ascii ? '%PDF-1.7\n' : '%PDF-1.7\n%\xff\xff\xff\xff\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${cipher?.trailer ?? ''} >>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF`, 'latin1');
}

/** A PDF with one page for each text. A page whose text is null is one picture, like a scan. */
export const pagedPdf = (pages: (string | null)[]) =>
  samplePdf(
    pages.map((words) => ({
      content: words === null ? [picture(0, 0, WIDTH, HEIGHT)] : lines(60, 130, words.split('\n')),
    })),
  );

/** A page in a font that is not embedded, so that reading it takes a character map. The file is also valid text. */
export const chinesePdf = (words: string) =>
  samplePdf([{ content: [text(60, 130, words, { font: 'Chinese', size: 12 })] }], { ascii: true });
