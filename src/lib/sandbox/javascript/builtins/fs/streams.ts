import { Readable, Writable } from 'readable-stream';
import { complete } from '../../system/event-loop';
import { stdin } from '../../system/stdio';
import { optionsOf, type Options, type PathLike } from './calls';
import { closeSync, DEVICES, openSync, readBytes, writeBytes } from './contents';

interface StreamOptions extends Options {
  flags?: string;
  start?: number;
  /** The last byte to read. */
  end?: number;
  highWaterMark?: number;
}

type Done = (error?: Error | null) => void;

const BLOCK_BYTES = 2 ** 16;
const OPTIONS = ['encoding', 'flags', 'start', 'highWaterMark'];

function attempt(work: () => void, done: Done): void {
  try {
    work();
  } catch (error) {
    return done(error as Error);
  }
  done();
}

/** The part of a stream's options that opens and closes its file. */
function fileOf(path: PathLike, flags: string): { descriptor: number; lifecycle: object } {
  const file = {
    descriptor: -1,
    lifecycle: {
      construct(this: Readable, done: Done): void {
        const open = (): void => {
          file.descriptor = openSync(path, flags);
          this.emit('open', file.descriptor);
          this.emit('ready');
        };
        complete(() => attempt(open, done));
      },
      destroy(error: Error | null, done: Done): void {
        closeSync(file.descriptor);
        done(error);
      },
    },
  };
  return file;
}

export function createReadStream(path: PathLike, given?: StreamOptions | string): Readable {
  const options = optionsOf('createReadStream', given, [...OPTIONS, 'end']);
  const { flags = 'r', start = 0, end = Infinity, highWaterMark = BLOCK_BYTES } = options;
  const encoding = options.encoding ?? undefined;
  if (DEVICES[String(path)] === 0) return encoding ? stdin.setEncoding(encoding) : stdin;
  const file = fileOf(path, flags);
  let position = start;
  function read(): void {
    const bytes = readBytes(file.descriptor, Math.min(highWaterMark, end + 1 - position), position);
    position += bytes.length;
    stream.bytesRead += bytes.length;
    stream.push(bytes.length > 0 ? new Uint8Array(bytes) : null);
  }
  const readSoon = (): void =>
    complete(() => stream.destroyed || attempt(read, (error) => error && stream.destroy(error)));
  const stream = Object.assign(new Readable({ ...file.lifecycle, encoding, highWaterMark, read: readSoon }), {
    path,
    bytesRead: 0,
    close: (): void => void stream.destroy(),
  });
  return stream;
}

export function createWriteStream(path: PathLike, given?: StreamOptions | string): Writable {
  const {
    flags = 'w',
    start,
    encoding,
    highWaterMark,
  } = optionsOf('createWriteStream', given, [...OPTIONS, 'mode']);
  const file = fileOf(path, flags);
  function write(bytes: Uint8Array, _encoding: string, done: Done): void {
    const position = start === undefined ? undefined : start + stream.bytesWritten;
    attempt(() => (stream.bytesWritten += writeBytes(file.descriptor, bytes, position)), done);
  }
  const stream = Object.assign(
    new Writable({ ...file.lifecycle, defaultEncoding: encoding ?? undefined, highWaterMark, write }),
    { path, bytesWritten: 0, close: (done?: () => void): void => void stream.end(done) },
  );
  return stream;
}
