import { expose, transfer } from 'comlink';
import type { Bytes } from '$lib/base/bytes';
import { prepareFile } from './prepare';
import type { PreparedFile, ViewedFormat } from './protocol';

const api = {
  async prepare(bytes: Bytes, format: ViewedFormat): Promise<PreparedFile> {
    const file = await prepareFile(bytes, format);
    return transfer(file, [file.zip.buffer]);
  },
};

export type PrepareWorker = typeof api;

expose(api);
