/** PDFs for the viewer, written by hand. */

interface PageSample {
  lines?: string[];
  size?: [width: number, height: number];
  /** Further drawing commands. */
  content?: string;
  annotations?: string[];
}

const stream = (dictionary: string, data: string) =>
  `<< ${dictionary} /Length ${data.length} >>\nstream\n${data}\nendstream`;

/** A black square of 8 by 8 pixels, in each of the formats that scanners write. */
const FAX = '26a2fffe002002';
const SQUARE = '00000008 00000008 00000000 00000000 00';
const SCANS = {
  CCITTFaxDecode: FAX,
  JBIG2Decode: `00000000 30 00 01 00000013 ${SQUARE} 0000  00000001 26 00 01 00000019 ${SQUARE} 01 ${FAX}`,
  JPXDecode: `ff4f ff510029 0000 00000008 00000008 00000000 00000000 00000008 00000008 00000000 00000000 0001070101
    ff52000c00000001000004040001 ff5c00044040 ff90000a0000000000160001 ff93df8028115054a36f ffd9`,
};

function scan([filter, hex]: [string, string]) {
  const parameters = filter === 'CCITTFaxDecode' ? '/DecodeParms [null << /K -1 /Columns 8 >>]' : '';
  const bits = filter === 'JPXDecode' ? 8 : 1;
  return stream(
    `/Subtype /Image /Width 8 /Height 8 /ColorSpace /DeviceGray /BitsPerComponent ${bits} /Filter [/ASCIIHexDecode /${filter}] ${parameters}`,
    `${hex}>`,
  );
}

const FONTS = `/Font << /Sans << /Subtype /Type1 /BaseFont /Helvetica >> /Signs << /Subtype /Type1 /BaseFont /ZapfDingbats >>
  /Chinese << /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<< /Subtype /CIDFontType0
  /BaseFont /STSong-Light /FontDescriptor << /FontName /STSong-Light /Flags 6 >>
  /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 4 >> >>] >> >>`;
const RESOURCES = `<< ${FONTS} /XObject << /CCITTFaxDecode 3 0 R /JBIG2Decode 4 0 R /JPXDecode 5 0 R >> >>`;

/** A reference to a page, counted from 1. */
export const pageReference = (page: number) => `${5 + 2 * page} 0 R`;

export function drawnPdf(pages: PageSample[], { catalog = '', trailer = '' } = {}) {
  const kids = pages.map((_, index) => pageReference(index + 1)).join(' ');
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} /Resources 6 0 R >>`,
    ...Object.entries(SCANS).map(scan),
    RESOURCES,
    ...pages.flatMap(({ lines = [], size = [595, 842], content = '', annotations = [] }, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${size.join(' ')}] /Contents ${8 + 2 * index} 0 R
        /Annots [${annotations.map((each) => `<< ${each} >>`).join(' ')}] >>`,
      stream(
        '',
        `BT /Sans 12 Tf 16 TL 60 ${size[1] - 60} Td ${lines.map((line) => `(${line}) '`).join(' ')} ET ${content}`,
      ),
    ]),
  ];
  let text = '%PDF-1.7\n%\xff\xff\xff\xff\n';
  const offsets = objects.map((object, index) => {
    const offset = text.length;
    text += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  const size = objects.length + 1;
  text += `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join('')}trailer\n<< /Size ${size} /Root 1 0 R ${trailer} >>\nstartxref\n${text.length}\n%%EOF`;
  return Buffer.from(text, 'latin1');
}

/** Its keys match no empty password, so a reader has to ask for one. */
export const LOCKED_PDF = drawnPdf([{}], {
  trailer: `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'11'.repeat(32)}> /U <${'22'.repeat(32)}> >>`,
});

/** What needs more than the PDF itself to be drawn. `HARD_PDF` shows each in a square of its own, from left to right. */
export const HARD_PARTS = [
  ...Object.keys(SCANS),
  'Helvetica',
  'ZapfDingbats',
  'Chinese',
  'form value',
  'low form value',
];

const HARD_PAGE: PageSample = {
  size: [100 * HARD_PARTS.length, 100],
  content: [
    ...Object.keys(SCANS).map((name, index) => `q 60 0 0 60 ${100 * index + 20} 20 cm /${name} Do Q`),
    'BT /Sans 60 Tf 320 30 Td (W) Tj /Signs 60 Tf 100 0 Td (4) Tj /Chinese 60 Tf 100 0 Td <56fd> Tj ET',
  ].join(' '),
  annotations: [
    '/Subtype /Widget /FT /Tx /T (plot) /V (14) /DA (/Sans 50 Tf 0 g) /Rect [610 10 690 90]',
    '/Subtype /Widget /FT /Tx /Ff 4096 /T (row) /V (27) /DA (/Sans 50 Tf 0 g) /Rect [710 35 790 65]',
  ],
};

export const HARD_PDF = drawnPdf([HARD_PAGE], { catalog: '/AcroForm << /Fields [] /DR 6 0 R >>' });
