/** A PDF that is hard to draw. */
import { samplePdf, type SamplePage } from './pdf';

/** A black square of 8 by 8 pixels, in each of the formats that scanners write. */
const FAX = '26a2fffe002002';
const SQUARE = '00000008 00000008 00000000 00000000 00';
const SCANS = {
  CCITTFaxDecode: FAX,
  JBIG2Decode: `00000000 30 00 01 00000013 ${SQUARE} 0000  00000001 26 00 01 00000019 ${SQUARE} 01 ${FAX}`,
  JPXDecode: `ff4f ff510029 0000 00000008 00000008 00000000 00000000 00000008 00000008 00000000 00000000 0001070101
    ff52000c00000001000004040001 ff5c00044040 ff90000a0000000000160001 ff93df8028115054a36f ffd9`,
};

function scan([filter, hex]: [string, string]): [string, [string, string]] {
  const parameters = filter === 'CCITTFaxDecode' ? '/DecodeParms [null << /K -1 /Columns 8 >>]' : '';
  const bits = filter === 'JPXDecode' ? 8 : 1;
  return [
    filter,
    [
      `/Subtype /Image /Width 8 /Height 8 /ColorSpace /DeviceGray /BitsPerComponent ${bits} /Filter [/ASCIIHexDecode /${filter}] ${parameters}`,
      `${hex}>`,
    ],
  ];
}

/** What needs more than the PDF itself to be drawn. `HARD_PDF` shows each in a square of its own, from left to right. */
export const HARD_PARTS = [
  ...Object.keys(SCANS),
  'Helvetica',
  'ZapfDingbats',
  'Chinese',
  'form value',
  'low form value',
];

const HARD_PAGE: SamplePage = {
  box: [0, 0, 100 * HARD_PARTS.length, 100],
  content: [
    ...Object.keys(SCANS).map((name, index) => `q 60 0 0 60 ${100 * index + 20} 20 cm /${name} Do Q`),
    'BT /Regular 60 Tf 320 30 Td (W) Tj /Signs 60 Tf 100 0 Td (4) Tj /Chinese 60 Tf 100 0 Td <56fd> Tj ET',
  ],
  annotations: [
    '/Subtype /Widget /FT /Tx /T (plot) /V (14) /DA (/Regular 50 Tf 0 g) /Rect [610 10 690 90]',
    '/Subtype /Widget /FT /Tx /Ff 4096 /T (row) /V (27) /DA (/Regular 50 Tf 0 g) /Rect [710 35 790 65]',
  ],
};

export const HARD_PDF = samplePdf([HARD_PAGE], {
  pictures: Object.fromEntries(Object.entries(SCANS).map(scan)),
});
