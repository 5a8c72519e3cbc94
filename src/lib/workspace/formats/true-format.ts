/** Tells from a file's content what it is, for when its name is wrong or says nothing. */
import { pictureFormatOf, signatureOf, type Bytes } from '$lib/base/bytes';

export interface TrueFormat {
  /** With its article, such as "a PDF". */
  noun: string;
  extension: string;
  /** The formats to save it in, if Easel cannot read it under any name. */
  saveAs?: string;
}

const ZIP: TrueFormat = { noun: 'a zip file', extension: 'zip' };

const BY_SIGNATURE: [RegExp, TrueFormat][] = [
  [/^%PDF-\d/, { noun: 'a PDF', extension: 'pdf' }],
  [/^(?:II[*+]\0|MM\0[*+])/, { noun: 'a TIFF picture', extension: 'tif', saveAs: 'PNG, JPEG or PDF' }],
  [
    /^\xd0\xcf.\xe0\xa1\xb1/,
    {
      noun: 'an old or password-protected Office file',
      extension: 'doc',
      saveAs: '.docx, .xlsx or .pptx without a password',
    },
  ],
];

/** Formats that are zips, by an entry that only they have. */
const BY_ENTRY: Record<string, TrueFormat> = {
  'word/document.xml': { noun: 'a Word document', extension: 'docx' },
  'ppt/presentation.xml': { noun: 'a PowerPoint presentation', extension: 'pptx' },
  'xl/workbook.xml': { noun: 'an Excel workbook', extension: 'xlsx' },
  'xl/workbook.bin': { noun: 'a binary Excel workbook', extension: 'xlsb', saveAs: '.xlsx' },
  'content.xml': { noun: 'an OpenDocument file', extension: 'odt', saveAs: '.docx, .xlsx or .pptx' },
};

/** The first that matches the start of a text names it. */
const BY_TEXT: [RegExp, TrueFormat][] = [
  [/^\{\\rtf/, { noun: 'an RTF document', extension: 'rtf', saveAs: '.docx or PDF' }],
  [
    /^(?=<)[^]*<(?:!doctype html|html|head|body|table(?![^]*<Row\b)|div)\b/i,
    { noun: 'HTML', extension: 'html' },
  ],
  [/^<\?xml/, { noun: 'XML', extension: 'xml' }],
  [/^(?:\{\s*"|\[\s*[{["])/, { noun: 'JSON', extension: 'json' }],
  [/^.*([,;\t])(?! ).*[\r\n]+.*\1/m, { noun: 'a CSV table', extension: 'csv' }],
  [/\s/, { noun: 'plain text', extension: 'txt' }],
];

const TEXT_SAMPLE_BYTES = 1024;

/** The format of a document, a picture or a zip. Undefined for anything else, and for a zip that cannot be listed. */
export async function binaryFormatOf(bytes: Bytes): Promise<TrueFormat | undefined> {
  const picture = pictureFormatOf(bytes);
  if (picture) return { noun: 'a picture', extension: picture.extension };
  const signature = signatureOf(bytes);
  if (!signature.startsWith('PK\x03\x04')) return BY_SIGNATURE.find(([start]) => start.test(signature))?.[1];
  const { openZip } = await import('./zip');
  const zip = await openZip(bytes).catch(() => undefined);
  const paths = new Set(zip?.entries.map(({ path }) => path.toLowerCase()));
  return zip && (Object.entries(BY_ENTRY).find(([path]) => paths.has(path))?.[1] ?? ZIP);
}

async function textFormatOf(bytes: Bytes): Promise<TrueFormat | undefined> {
  const { decodeText } = await import('$lib/base/encoding');
  const start = (await decodeText(bytes.subarray(0, TEXT_SAMPLE_BYTES))).trim();
  if (/[^\P{Cc}\t\n\f\r]/u.test(start)) return undefined;
  return BY_TEXT.find(([pattern]) => pattern.test(start))?.[1];
}

/** Says what a file seems to be, and what to do about it. `expected` is the noun for what its name says. */
export function adviceOn({ noun, extension, saveAs }: TrueFormat, expected?: string): string {
  const remedy = saveAs ? `Save it as ${saveAs} first.` : `Rename it to end in .${extension}.`;
  return `It seems to be ${noun}${expected ? `, not ${expected}` : ''}. ${remedy}`;
}

/**
 * Why a file did not open as what its name says, if it is empty or of another format. Undefined if it is neither, and
 * so is damaged. `expected` is a noun of this module, such as "a PDF".
 */
export async function mismatchOf(bytes: Bytes, expected: string): Promise<string | undefined> {
  if (bytes.length === 0) return 'It is empty.';
  const format = (await binaryFormatOf(bytes)) ?? (await textFormatOf(bytes).catch(() => undefined));
  if (!format || format.noun === expected) return undefined;
  return adviceOn(format, format.saveAs ? undefined : expected);
}

/** Why a file that should be text, but holds NUL characters, cannot be read. */
export async function whyNotText(bytes: Bytes): Promise<string> {
  const format = await binaryFormatOf(bytes);
  return format ? adviceOn(format) : 'It holds NUL characters, so it is not plain text.';
}
