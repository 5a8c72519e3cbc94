import { expose } from 'comlink';
import type { Bytes } from '$lib/base/bytes';
import { convertFile } from './convert-file';

const converter = {
  convertFile,

  async listSheets(bytes: Bytes): Promise<{ name: string; hidden: boolean }[]> {
    const { openWorkbook } = await import('../xlsx/workbook');
    return (await openWorkbook(bytes)).sheets.map(({ name, hidden }) => ({ name, hidden }));
  },
};

export type Converter = typeof converter;

expose(converter);
