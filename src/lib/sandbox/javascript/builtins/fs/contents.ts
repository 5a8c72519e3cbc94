/* The functions of `fs` that read and write what a file holds, by path or by descriptor. */
import { sizeOf } from '../../../contents';
import { checkOptions, unsupported } from '../../system/errors';
import { readInputNow, stderr, stdout } from '../../system/stdio';
import { fail, volume, type Entry, type File } from '../../system/volume';
import { decode, encode, optionsOf, Stats, systemCall, type Options, type PathLike } from './calls';

interface Opened {
  entry: Entry;
  flag: string;
  position: number;
}

const FLAGS = ['r', 'r+', 'w', 'wx', 'w+', 'wx+', 'a', 'ax', 'a+', 'ax+'];
const NULL_DEVICE = '/dev/null';
export const DEVICES: Record<string, number> = { '/dev/stdin': 0, '/dev/stdout': 1, '/dev/stderr': 2 };
let lastDescriptor = 2;

export function openSync(given: PathLike, flag = 'r'): number {
  if (!FLAGS.includes(flag)) throw unsupported(`The file flag ${flag}`, FLAGS);
  return systemCall('open', [given], (path) => {
    if (DEVICES[path] !== undefined) return DEVICES[path];
    const existing =
      path === NULL_DEVICE ? { content: new Uint8Array(), mtimeMs: 0, birthtimeMs: 0 } : volume.find(path);
    if (existing && flag.includes('x')) fail('EEXIST');
    const entry = existing ?? (flag.startsWith('r') ? volume.get(path) : volume.create(path, 'file'));
    if (flag !== 'r' && entry.children) fail('EISDIR');
    if (flag.startsWith('w') && entry.content && sizeOf(entry.content) > 0) volume.resize(entry, 0);
    volume.open.set(++lastDescriptor, { entry, flag, position: 0 } as Opened);
    return lastDescriptor;
  });
}

export function closeSync(descriptor: number): void {
  if (descriptor > 2) systemCall('close', [], () => volume.open.delete(descriptor) || fail('EBADF'));
}

function using<Value>(
  syscall: string,
  descriptor: number,
  work: (opened: Opened, file: File) => Value,
): Value {
  return systemCall(syscall, [], () => {
    const opened = (volume.open.get(descriptor) as Opened | undefined) ?? fail('EBADF');
    const { entry, flag } = opened;
    if (!flag.includes('+') && flag.startsWith('r') !== (syscall === 'read')) fail('EBADF');
    return work(opened, entry.children ? fail('EISDIR') : entry);
  });
}

/** The bytes are not a copy. Without a position it reads on from the last one. */
export function readBytes(descriptor: number, length: number, position?: number | null): Uint8Array {
  if (descriptor === 0) return readInputNow(length);
  return using('read', descriptor, (opened, file) => {
    const start = position ?? opened.position;
    const bytes = volume.read(file).subarray(start, start + length);
    if (position == null) opened.position += bytes.length;
    return bytes;
  });
}

export function writeBytes(descriptor: number, bytes: Uint8Array, position?: number | null): number {
  if (descriptor === 1 || descriptor === 2) (descriptor === 1 ? stdout : stderr).write(bytes);
  else
    using('write', descriptor, (opened, file) => {
      volume.write(
        file,
        bytes,
        opened.flag.startsWith('a') ? sizeOf(file.content) : (position ?? opened.position),
      );
      if (position == null) opened.position += bytes.length;
    });
  return bytes.length;
}

function withFile<Value>(file: PathLike | number, flag: string, work: (descriptor: number) => Value): Value {
  if (typeof file === 'number') return work(file);
  const descriptor = openSync(file, flag);
  try {
    return work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function writer(name: string, usualFlag: string) {
  return (file: PathLike | number, data: unknown, options?: Options | string): void => {
    // Files have no permissions, and are never buffered.
    const { encoding, flag = usualFlag } = optionsOf(name, options, ['encoding', 'flag', 'mode', 'flush']);
    const bytes = encode(data, encoding);
    withFile(file, flag, (descriptor) => writeBytes(descriptor, bytes));
  };
}

type Range = { offset?: number; length?: number; position?: number | null };

function rangeOf(name: string, [offset, length, position]: unknown[]): Range {
  if (offset && typeof offset === 'object')
    return checkOptions(name, offset, ['offset', 'length', 'position']);
  return { offset: offset ?? 0, length, position: position === -1 ? null : position } as Range;
}

export const contentFunctions = {
  open: (path: PathLike, flag?: string) => openSync(path, flag),
  close: closeSync,
  readFile(file: PathLike | number, options?: Options | string): string | Buffer {
    const { encoding, flag = 'r' } = optionsOf('readFile', options, ['encoding', 'flag']);
    return withFile(file, flag, (descriptor) => decode(readBytes(descriptor, Infinity), encoding));
  },
  writeFile: writer('writeFile', 'w'),
  appendFile: writer('appendFile', 'a'),
  read(descriptor: number, target: Uint8Array, ...range: unknown[]): number {
    const { offset = 0, length = target.byteLength - offset, position } = rangeOf('fs.read', range);
    const bytes = readBytes(descriptor, length, position);
    encode(target).set(bytes, offset);
    return bytes.length;
  },
  write(descriptor: number, data: string | Uint8Array, ...rest: unknown[]): number {
    if (typeof data === 'string')
      return writeBytes(descriptor, encode(data, rest[1] as BufferEncoding), rest[0] as number | undefined);
    const { offset = 0, length = Infinity, position } = rangeOf('fs.write', rest);
    return writeBytes(descriptor, encode(data).subarray(offset, offset + length), position);
  },
  truncate: (path: PathLike, length = 0) =>
    withFile(path, 'r+', (descriptor) =>
      using('ftruncate', descriptor, (_, file) => volume.resize(file, length)),
    ),
  fstat: (descriptor: number) =>
    systemCall('fstat', [], () => new Stats(volume.open.get(descriptor)?.entry ?? fail('EBADF'))),
  fsync(): void {},
};
