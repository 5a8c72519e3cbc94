import { expose } from 'comlink';
import type { Bytes } from '$lib/domain/files';

const readers = {
  async pdf(bytes: Bytes): Promise<string> {
    const { readPdf } = await import('./pdf');
    return readPdf(bytes);
  },

  async docx(bytes: Bytes): Promise<string> {
    const { default: mammoth } = await import('mammoth');
    const { value } = await mammoth
      .extractRawText({ arrayBuffer: bytes.slice().buffer })
      .catch((cause: unknown) => {
        throw new Error('It is damaged, protected by a password, or not a Word document.', { cause });
      });
    return value.trim();
  },

  async text(bytes: Bytes): Promise<string> {
    const { decodeText } = await import('./text');
    return decodeText(bytes);
  },
};

export type Readers = typeof readers;

expose(readers);
