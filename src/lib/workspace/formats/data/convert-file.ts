import type { Bytes } from '$lib/base/bytes';
import { decodeText } from '$lib/base/encoding';
import { whyNotText } from '../true-format';
import type { DataFormat, DataSource } from './codecs';
import { convert } from './convert';

export type FileFormat = DataFormat | 'xlsx';

export interface ConversionRequest {
  /** The file's text, or its bytes in any encoding. */
  content: string | Bytes;
  from: FileFormat;
  to: FileFormat;
  /** The selected characters, if only those are wanted. */
  range?: DataSource['range'];
  /** The index of the one sheet that is wanted from a workbook. */
  sheet?: number;
  /** What to call the sheet of a new workbook. */
  name?: string;
}

export interface ConvertedFile {
  content: string | Bytes;
  /** What did not carry over. Show these to the user. */
  notes: string[];
}

const MEGABYTE = 1024 * 1024;
/** The tree of a text takes many times its size in memory. A workbook has limits of its own. */
const MAX_TEXT_BYTES = 25 * MEGABYTE;

/** Converts between text formats as `convert` does, and to and from workbooks. */
export async function convertFile(request: ConversionRequest): Promise<ConvertedFile> {
  const { content, from, to, range, sheet, name = 'Sheet1' } = request;
  const notes = new Set<string>();
  const note = (message: string): void => void notes.add(message);
  if (from === 'xlsx') {
    if (typeof content === 'string' || to === 'xlsx') throw new Error('It is not an Excel workbook.');
    const { fromXlsx } = await import('./from-xlsx');
    return { content: await fromXlsx(content, to, sheet, note), notes: [...notes] };
  }
  if (content.length > MAX_TEXT_BYTES)
    throw new Error(`It is larger than the limit of ${MAX_TEXT_BYTES / MEGABYTE} MB.`);
  const text = typeof content === 'string' ? content : await decodeText(content);
  if (text.includes('\0') && typeof content !== 'string') throw new Error(await whyNotText(content));
  if (to === 'xlsx') {
    const { toXlsx } = await import('./to-xlsx');
    return { content: await toXlsx({ text, format: from, range }, name, note), notes: [...notes] };
  }
  const converted = await convert(text, from, to, range);
  return { content: converted.text, notes: converted.notes };
}
