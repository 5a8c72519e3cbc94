import { expose } from 'comlink';
import type { Bytes } from '$lib/base/bytes';
import type { FileKindId } from '$lib/domain/file-kinds';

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
} satisfies Record<FileKindId<{ extracted: true }> | 'text', (bytes: Bytes) => Promise<string>>;

export type Readers = typeof readers;

expose(readers);
