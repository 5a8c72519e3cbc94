import { Uint8ArrayReader, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core.js';
import type { Bytes } from '$lib/base/bytes';
import { HEADER_BYTES, unpackSmall } from './small-zip-entry';

export interface ZipLimits {
  entries: number;
  /** For all the entries that are read, together. */
  unpackedBytes: number;
}

const MEGABYTE = 1024 * 1024;
const ZIP_LIMITS: ZipLimits = { entries: 10_000, unpackedBytes: 500 * MEGABYTE };

const NOT_A_ZIP = 'It is damaged, or is not a zip file.';

/** The file may be sound, but is too large to read. The message names the limit. */
export class LimitError extends Error {}

export interface ZipEntry {
  /** As the zip has it, with forward slashes. It may begin with a slash or hold `..`. */
  path: string;
  /** The bytes of a path whose encoding the zip does not state. `path` reads those as code page 437. */
  legacyPath?: Uint8Array;
  type: 'file' | 'folder' | 'link';
  /** The unpacked size that the zip declares. Reading fails as soon as the real size passes it. */
  size: number;
  modified: Date;
  encrypted: boolean;
  executable: boolean;
  bytes(): Promise<Bytes>;
  /** Unpacks only as fast as the chunks are taken, and stops when the loop over them is left. */
  stream(): AsyncGenerator<Bytes>;
}

export interface Zip {
  entries: ZipEntry[];
  /** Throws if all the entries together are past the limit. Call it before unpacking a whole zip. */
  checkSize(): void;
}

/** Lists a zip's entries, and unpacks none until it is read. Every error's message is a sentence for the user. */
export async function openZip(bytes: Bytes, limits: ZipLimits = ZIP_LIMITS): Promise<Zip> {
  const listed = await listEntries(bytes, limits.entries);
  const read = new Set<Entry>();
  let readBytes = 0;

  function checkSize(size: number): void {
    if (size > limits.unpackedBytes)
      throw new LimitError(`It unpacks to more than the limit of ${limits.unpackedBytes / MEGABYTE} MB.`);
  }

  function admit(entry: Entry): void {
    if (entry.encrypted) throw new Error('It is protected by a password.');
    if (read.has(entry)) return;
    checkSize(readBytes + entry.uncompressedSize);
    readBytes += entry.uncompressedSize;
    read.add(entry);
  }

  const entries = listed.map((entry): ZipEntry => {
    const path = entry.filename.replaceAll('\\', '/');
    return {
      path,
      ...(!entry.filenameUTF8 && { legacyPath: entry.rawFilename }),
      type: entry.directory || path.endsWith('/') ? 'folder' : entry.symlink ? 'link' : 'file',
      size: entry.uncompressedSize,
      modified: entry.lastModDate,
      encrypted: entry.encrypted,
      executable: entry.executable,
      async bytes() {
        admit(entry);
        const small = unpackSmall(bytes, entry);
        if (small) return small;
        const content = new Uint8Array(entry.uncompressedSize);
        let length = 0;
        for await (const chunk of unpack(entry)) {
          content.set(chunk, length);
          length += chunk.length;
        }
        return content;
      },
      async *stream() {
        admit(entry);
        yield* unpack(entry);
      },
    };
  });
  return { entries, checkSize: () => checkSize(entries.reduce((sum, { size }) => sum + size, 0)) };
}

async function listEntries(bytes: Bytes, limit: number): Promise<Entry[]> {
  const options = { useWebWorkers: false, checkCrc32: true, filenameValidation: 'tolerant' } as const;
  const entries: Entry[] = [];
  try {
    for await (const entry of new ZipReader(new Uint8ArrayReader(bytes), options).getEntriesGenerator())
      if (entries.push(entry) > limit) break;
  } catch (cause) {
    throw new Error(NOT_A_ZIP, { cause });
  }
  if (entries.length > limit)
    throw new LimitError(`It holds more than the limit of ${limit.toLocaleString('en')} files.`);
  // A truncated zip can contain a whole one, whose entries the library would then list.
  if (entries.length > 0 && !entries.some(({ offset }) => offset < HEADER_BYTES)) throw new Error(NOT_A_ZIP);
  return entries;
}

async function* unpack(entry: Entry): AsyncGenerator<Bytes> {
  if (entry.directory) return;
  const { readable, writable } = new TransformStream<Bytes, Bytes>();
  const reader = readable.getReader();
  let failure: unknown;
  // The library can fail before it touches the stream, which would leave the loop below waiting.
  const written = entry.getData(writable).catch(async (error: unknown) => {
    failure = error;
    await reader.cancel().catch(() => {});
  });
  let size = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.length;
      if (size > entry.uncompressedSize) break;
      yield next.value;
    }
    if (size !== entry.uncompressedSize) throw new Error('Its size is not the declared one.');
    await written;
    if (failure) throw failure;
  } catch (cause) {
    throw new Error(`It is damaged: ${entry.filename} cannot be unpacked.`, { cause });
  } finally {
    await reader.cancel().catch(() => {});
  }
}
