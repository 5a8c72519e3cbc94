import { Uint8ArrayReader, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core.js';
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { UnpackLimit, TooLargeError } from '../common/unpack-limit';
import type { Member } from './members';

export interface ZipMember extends Omit<Member, 'content'> {
  size: number;
  stored: boolean;
  read(): Promise<Bytes>;
}

export async function listZip(archive: string, bytes: Bytes): Promise<ZipMember[]> {
  // Names are checked as each is extracted, so that one bad name does not hide the rest.
  const options = { useWebWorkers: false, checkCrc32: true, filenameValidation: 'tolerant' } as const;
  const unpackLimit = new UnpackLimit();
  const members: ZipMember[] = [];
  try {
    for await (const entry of new ZipReader(new Uint8ArrayReader(bytes), options).getEntriesGenerator()) {
      unpackLimit.addMember();
      members.push(memberOf(entry));
    }
  } catch (error) {
    const cause = error instanceof TooLargeError ? error.message : 'This is not a whole zip archive';
    throw new Error(`${archive}: ${cause}`, { cause: error });
  }
  return members;
}

/** Refuses members that are too large together, before any is read. */
export function checkSize(members: ZipMember[]): void {
  new UnpackLimit().addBytes(members.reduce((sum, { size }) => sum + size, 0));
}

function memberOf(entry: Entry): ZipMember {
  // Some Windows programs write backslashes.
  const name = entry.msDosCompatible ? entry.filename.replaceAll('\\', '/') : entry.filename;
  const type = entry.directory || name.endsWith('/') ? 'directory' : entry.symlink ? 'symlink' : 'file';
  const { lastModDate: time, uncompressedSize: size } = entry;
  // A time with no zone is read in the browser's, and the shell's clock is UTC.
  const shift =
    entry.extraFieldExtendedTimestamp || entry.extraFieldNTFS ? 0 : time.getTimezoneOffset() * 60_000;
  return {
    name,
    type,
    mode: (entry.externalFileAttributes >>> 16) & 0o777 || (type === 'directory' ? 0o755 : 0o644),
    mtime: new Date(time.getTime() - shift),
    size,
    stored: entry.compressionMethod === 0,
    async read(): Promise<Bytes> {
      if (entry.directory) return new Uint8Array();
      if (entry.encrypted) throw new Error(`${name}: encrypted files are not supported`);
      // Writing past the end throws, so a member cannot be larger than it says.
      const content = new Uint8Array(size);
      let length = 0;
      const write = (part: Uint8Array): void => {
        content.set(part, length);
        length += part.length;
      };
      await entry.getData(new WritableStream({ write })).catch((error: unknown) => {
        throw new Error(
          `${name}: damaged, or compressed in a way that is not supported (${messageOf(error)})`,
        );
      });
      return content;
    },
  };
}

/** Takes out `-x` and the patterns that follow it, up to the next option. */
export function splitExcluded(args: string[]): { rest: string[]; excluded: string[] } {
  const [rest, excluded]: [string[], string[]] = [[], []];
  let excluding = false;
  for (const arg of args) {
    if (/^-./.test(arg)) excluding = arg === '-x' || arg === '--exclude';
    if (!excluding) rest.push(arg);
    else if (!arg.startsWith('-')) excluded.push(arg);
  }
  return { rest, excluded };
}
