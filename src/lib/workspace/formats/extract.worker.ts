import { expose } from 'comlink';
import type { Bytes } from '$lib/base/bytes';

const readers = {
  async pdf(bytes: Bytes): Promise<string> {
    const { readPdf } = await import('./pdf');
    return readPdf(bytes);
  },

  async docx(bytes: Bytes): Promise<string> {
    const { readDocx } = await import('./docx');
    return readDocx(bytes);
  },

  async text(bytes: Bytes): Promise<string> {
    const { decodeText } = await import('./text');
    return decodeText(bytes);
  },
};

export type Readers = typeof readers;

expose(readers);
