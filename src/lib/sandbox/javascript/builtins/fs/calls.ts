/* What the functions of `fs` share: paths, errors, encodings and the objects that describe a file. */
import { isStored, sizeOf } from '../../../contents';
import { checkOptions, invalidArgument } from '../../system/errors';
import { SYSTEM_ERRORS, SystemFailure, type Entry } from '../../system/volume';
import { Buffer } from '../../system/buffer';
import { path } from '../path';
import { fileURLToPath } from '../url';

export type PathLike = string | URL | Uint8Array;

export interface Options {
  encoding?: BufferEncoding | null;
  flag?: string;
  recursive?: boolean;
  force?: boolean;
  withFileTypes?: boolean;
  throwIfNoEntry?: boolean;
}

export function textOf(given: PathLike): string {
  if (given instanceof URL) return fileURLToPath(given);
  if (given instanceof Uint8Array) return new TextDecoder().decode(given);
  if (typeof given === 'string') return given;
  throw invalidArgument('path', 'of type string or an instance of Buffer or URL', given);
}

/** Runs `work` on the absolute forms of the paths, and words a failure as Node does. */
export function systemCall<Value>(
  syscall: string,
  given: PathLike[],
  work: (...paths: string[]) => Value,
): Value {
  const names = given.map(textOf);
  try {
    if (names.includes('')) throw new SystemFailure('ENOENT');
    return work(...names.map((name) => path.resolve(name)));
  } catch (failure) {
    if (!(failure instanceof SystemFailure)) throw failure;
    const { code } = failure;
    const [errno, text] = SYSTEM_ERRORS[code];
    const quoted = names.map((name) => ` '${name}'`).join(' ->');
    const [from, dest] = names;
    const details = {
      errno,
      code,
      syscall,
      ...(from !== undefined && { path: from }),
      ...(dest && { dest }),
    };
    throw Object.assign(new Error(`${code}: ${text}, ${syscall}${quoted}`), details);
  }
}

/** A string in place of the options is the encoding. */
export function optionsOf<Given extends Options>(
  name: string,
  given: Given | string | null | undefined,
  known: string[],
): Partial<Given> {
  return checkOptions(
    `fs.${name}`,
    typeof given === 'string' ? ({ encoding: given } as Given) : given,
    known,
  );
}

const isUtf8 = (encoding: string): boolean => /^utf-?8$/i.test(encoding);

export function encode(data: unknown, encoding?: BufferEncoding | null): Uint8Array {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data !== 'string')
    throw invalidArgument('data', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  return !encoding || isUtf8(encoding) ? new TextEncoder().encode(data) : Buffer.from(data, encoding);
}

export function decode(bytes: Uint8Array, encoding?: BufferEncoding | null): string | Buffer {
  if (encoding && isUtf8(encoding)) return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const buffer = Buffer.from(new Uint8Array(bytes).buffer);
  return encoding ? buffer.toString(encoding) : buffer;
}

class Kind {
  readonly #isFolder: boolean;

  constructor(entry: Entry) {
    this.#isFolder = entry.children !== undefined;
  }

  isFile(): boolean {
    return !this.#isFolder;
  }

  isDirectory(): boolean {
    return this.#isFolder;
  }

  isSymbolicLink(): boolean {
    return false;
  }
}

export class Dirent extends Kind {
  readonly path: string;

  constructor(
    entry: Entry,
    readonly name: string,
    readonly parentPath: string,
  ) {
    super(entry);
    this.path = parentPath;
  }
}

export class Stats extends Kind {
  constructor(entry: Entry) {
    super(entry);
    const { content, mtimeMs, birthtimeMs } = entry;
    const fileMode = isStored(content) && content.executable ? 0o100755 : 0o100644;
    Object.assign(this, content ? { size: sizeOf(content), mode: fileMode } : { size: 4096, mode: 0o40755 });
    for (const [name, ms] of Object.entries({
      atime: mtimeMs,
      mtime: mtimeMs,
      ctime: mtimeMs,
      birthtime: birthtimeMs,
    }))
      Object.assign(this, { [name]: new Date(ms), [`${name}Ms`]: ms });
  }
}

// Minifying renames the classes, and their names are printed.
for (const [value, kind] of Object.entries({ Dirent, Stats })) Object.defineProperty(kind, 'name', { value });
