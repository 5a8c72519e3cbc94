/* `node:fs`. Each function is written once, and offered as `…Sync`, with a callback and with a promise. */
import { failByName, invalidArgument } from '../../system/errors';
import { complete } from '../../system/event-loop';
import { stdin } from '../../system/stdio';
import { Buffer } from '../../system/buffer';
import { decode, Dirent, optionsOf, Stats, type Options, type PathLike } from './calls';
import { contentFunctions, DEVICES } from './contents';
import { constants, entryFunctions, existsSync } from './entries';
import { createReadStream, createWriteStream } from './streams';

type AnyFunction = (...args: unknown[]) => unknown;

const FUNCTIONS = { ...contentFunctions, ...entryFunctions } as Record<string, AnyFunction>;
/** In the API with promises, these are methods of a file handle. */
const BY_DESCRIPTOR = ['open', 'close', 'read', 'write', 'fstat', 'fsync'];

async function readAllInput(options?: Options | string): Promise<unknown> {
  const { encoding } = optionsOf('readFile', options, ['encoding']);
  return decode(Buffer.concat(await stdin.map((part) => Buffer.from(part)).toArray()), encoding);
}

/** The work is done at once, so that an error's trace has the caller's line. Only its outcome comes later. */
function start(name: string, args: unknown[], done: (error: unknown, value?: unknown) => void): void {
  if (name === 'readFile' && (args[0] === 0 || DEVICES[String(args[0])] === 0))
    return void readAllInput(args[1] as Options).then((value) => complete(() => done(null, value)), done);
  try {
    const value = FUNCTIONS[name]?.(...args);
    complete(() => done(null, value));
  } catch (error) {
    complete(() => done(error));
  }
}

function withCallback(name: string): AnyFunction {
  return (...args) => {
    const callback = name === 'close' && args.length === 1 ? () => {} : args.pop();
    if (typeof callback !== 'function') throw invalidArgument('cb', 'of type function', callback);
    const data = name === 'read' || name === 'write' ? [args[1]] : [];
    start(name, args, (error, value) =>
      value === undefined ? callback(error) : callback(error, value, ...data),
    );
  };
}

function promised(name: string, ...args: unknown[]): Promise<unknown> {
  return new Promise((resolve, reject) =>
    start(name, args, (error, value) => (error ? reject(error) : resolve(value))),
  );
}

async function open(path: PathLike, flag?: string): Promise<object> {
  const fd = await promised('open', path, flag);
  const method =
    (name: string) =>
    (...args: unknown[]) =>
      promised(name, fd, ...args);
  return failByName('FileHandle', {
    fd,
    close: method('close'),
    stat: method('fstat'),
    sync: method('fsync'),
    readFile: method('readFile'),
    writeFile: method('writeFile'),
    appendFile: method('appendFile'),
    read: async (buffer: unknown, ...rest: unknown[]) => ({
      bytesRead: await method('read')(buffer, ...rest),
      buffer,
    }),
    write: async (buffer: unknown, ...rest: unknown[]) => ({
      bytesWritten: await method('write')(buffer, ...rest),
      buffer,
    }),
  });
}

const names = Object.keys(FUNCTIONS);

export const fsPromises = {
  ...Object.fromEntries(
    names
      .filter((name) => !BY_DESCRIPTOR.includes(name))
      .map((name) => [name, (...args: unknown[]) => promised(name, ...args)]),
  ),
  open,
  constants,
};

export const fs = {
  ...Object.fromEntries(names.map((name) => [`${name}Sync`, FUNCTIONS[name]])),
  ...Object.fromEntries(names.map((name) => [name, withCallback(name)])),
  existsSync,
  createReadStream,
  createWriteStream,
  promises: failByName('fs.promises', fsPromises),
  constants,
  Dirent,
  Stats,
};
