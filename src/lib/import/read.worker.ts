import { expose } from 'comlink';
import { readExports, type ImportBatch } from './read';

let batches: AsyncGenerator<ImportBatch, undefined> | undefined;

const reader = {
  open(files: File[]): void {
    batches = readExports(files);
  },

  /** Undefined after the last batch. */
  async next(): Promise<ImportBatch | undefined> {
    return (await batches?.next())?.value;
  },
};

export type Reader = typeof reader;

expose(reader);
