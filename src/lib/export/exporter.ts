import type { ImageRef } from '$lib/domain/conversation/events';
import type { TranscriptEntry } from './entries';

/** Returns the address to embed for a stored image or a workspace file, or undefined if this device lacks it. */
export type ReadPicture = (picture: ImageRef | string) => Promise<string | undefined>;

/** A file format that a transcript can be exported in. `exporters.ts` lists them. */
export interface Exporter {
  /** The format's name in the export dialog. */
  label: string;
  /** One sentence on what the format is good for. */
  description: string;
  mediaType: string;
  /** Loads the format's code, and starts one file. */
  createWriter(readPicture: ReadPicture, title: string): Promise<TranscriptWriter>;
}

/** Writes one file, an entry at a time. */
export interface TranscriptWriter {
  entry(entry: TranscriptEntry, timestamp: string | undefined): Promise<string>;
  /** The text before and after the entries. It is called last, so it can include the styles or pictures that they use. */
  frame(): Promise<[head: string, tail: string]>;
}

/** Writes the items in order, one at a time, and joins the results. */
export async function joinEach<T>(
  items: readonly T[],
  write: (item: T, index: number) => string | Promise<string>,
  separator = '',
): Promise<string> {
  const written: string[] = [];
  for (const [index, item] of items.entries()) written.push(await write(item, index));
  return written.join(separator);
}
