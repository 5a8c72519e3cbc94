/** The jobs of the extraction worker. Each loads its library only when it is first called. */
import type { Bytes } from '$lib/base/bytes';
import type { FileKindId } from '$lib/domain/file-kinds';
import type { ExtractedDocument } from '../formats/document';
import { adviceOn, binaryFormatOf } from '../formats/true-format';

const READERS: Record<FileKindId<{ extracted: true }>, (bytes: Bytes) => Promise<ExtractedDocument>> = {
  pdf: async (bytes) => (await import('../formats/pdf/read')).readPdf(bytes),
  docx: async (bytes) => (await import('../formats/office/docx/read')).readDocx(bytes),
  pptx: async (bytes) => (await import('../formats/office/pptx/read')).readPptx(bytes),
  xlsx: async (bytes) => (await import('../formats/xlsx/read')).readXlsx(bytes),
};

export const readers = {
  document: (kind: keyof typeof READERS, bytes: Bytes): Promise<ExtractedDocument> => READERS[kind](bytes),

  /** Null if the bytes are not text in any encoding. Throws, with what to do, if they are a document or a picture. */
  async text(bytes: Bytes): Promise<string | null> {
    const format = await binaryFormatOf(bytes);
    if (format && format.extension !== 'zip') throw new Error(adviceOn(format));
    const text = await (await import('$lib/base/encoding')).decodeText(bytes);
    return text.includes('\0') ? null : text;
  },

  /** One of the files that an Office document is made of, such as a picture. */
  async part(bytes: Bytes, path: string): Promise<Bytes> {
    const { entries } = await (await import('../formats/zip')).openZip(bytes);
    const entry = entries.find((each) => each.path.toLowerCase() === path.toLowerCase());
    if (!entry) throw new Error(`It is damaged: ${path} is missing.`);
    return entry.bytes();
  },
};
