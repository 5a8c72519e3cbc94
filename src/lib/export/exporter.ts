import type { ImageRef } from '$lib/domain/conversation/events';
import type { Entry } from './entries';

/** The data address of a stored image or a workspace file, if this device has it. */
export type ReadPicture = (picture: ImageRef | string) => Promise<string | undefined>;

/** Writes one file. */
export interface Format {
  mediaType: string;
  entry(entry: Entry, timestamp: string | undefined): Promise<string>;
  /** What goes before and after the entries. It is asked for last, so it can hold what they turned out to need. */
  frame(title: string): Promise<[string, string]>;
}

export async function joinEach<T>(
  items: readonly T[],
  write: (item: T, index: number) => string | Promise<string>,
  separator = '',
): Promise<string> {
  const written: string[] = [];
  for (const [index, item] of items.entries()) written.push(await write(item, index));
  return written.join(separator);
}
