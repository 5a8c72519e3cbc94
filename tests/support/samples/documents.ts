import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';

/** A file as Playwright's file chooser takes it. */
export const file = (name: string, content: string | Uint8Array) => ({
  name,
  mimeType: '',
  buffer: Buffer.from(content),
});

export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

/** A page in a Chinese font that is not embedded, so that reading it takes a character map. Without text it is like a scan. */
export function pdf(text = '') {
  const content =
    text && `BT /F 12 Tf 20 100 Td <${Buffer.from(text, 'utf16le').swap16().toString('hex')}> Tj ET`;
  const objects = [
    '/Type /Catalog /Pages 2 0 R',
    '/Type /Pages /Kids [3 0 R] /Count 1',
    '/Type /Page /Parent 2 0 R /MediaBox [0 0 600 200] /Contents 7 0 R /Resources << /Font << /F 4 0 R >> >>',
    '/Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [5 0 R]',
    '/Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /FontDescriptor 6 0 R /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >>',
    '/Type /FontDescriptor /FontName /STSong-Light /Flags 6',
  ].map((dictionary) => `<< ${dictionary} >>`);
  objects.push(`<< /Length ${content.length} >>\nstream\n${content}\nendstream`);
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return `%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`;
}

export async function docx(text: string) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  const xml = `<w:document xmlns:w="${namespace}"><w:body><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:body></w:document>`;
  await zip.add('word/document.xml', new TextReader(xml));
  return zip.close();
}

/** Marks a JPEG as a phone held upright does: to be turned a quarter clockwise. */
export function withRotation(jpeg: Buffer) {
  const exif = 'ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 00060000 00000000';
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif.replaceAll(' ', ''), 'hex'), jpeg.subarray(2)]);
}

/** A PDF with one page for each text. A page whose text is null is one picture, like a scan. */
export function pagedPdf(pages: (string | null)[]) {
  const drawn = (text: string | null) =>
    text === null
      ? 'q 612 0 0 792 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID 00ff> EI Q'
      : `BT /F 12 Tf 14 TL 72 720 Td ${text.replace(/.+/g, "($&) '")} ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(' ')}] /Count ${pages.length} >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ...pages
      .map(drawn)
      .flatMap((content, at) => [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${5 + 2 * at} 0 R /Resources << /Font << /F 3 0 R >> >> >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ]),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n%\xe2\xe3\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`, 'latin1');
}
