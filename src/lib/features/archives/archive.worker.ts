import { expose, transfer } from 'comlink';
import type { Bytes } from '$lib/base/bytes';
import type { PackedFile } from '$lib/workspace/files/add-folder';
import { entryReader } from './entry-reader';
import { listArchive, unpackArchive } from './unpack';

const api = {
  ...entryReader(),
  list: listArchive,
  async unpack(bytes: Bytes, onprogress: (share: number) => void): Promise<PackedFile[]> {
    const files = await unpackArchive(bytes, onprogress);
    return transfer(
      files,
      files.map(({ blob }) => blob.data.buffer),
    );
  },
};

export type ArchiveWorker = typeof api;

expose(api);
