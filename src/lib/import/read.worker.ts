import { expose } from 'comlink';
import { readExports, type Batch } from './read';

let batches: AsyncGenerator<Batch, undefined> | undefined;

const reader = {
  open(files: File[]): void {
    batches = readExports(files);
  },

  /** Undefined after the last batch. */
  async next(): Promise<Batch | undefined> {
    return (await batches?.next())?.value;
  },
};

export type Reader = typeof reader;

expose(reader);
