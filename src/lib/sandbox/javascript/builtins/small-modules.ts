import { EventEmitter } from 'events';
import * as streams from 'readable-stream';
import { WORKSPACE } from '../../resolve-path';
import { checkOptions } from '../system/errors';
import { timerFunctions } from '../system/event-loop';
import { Buffer } from '../system/buffer';

export const events = EventEmitter;

export const stream = streams.Stream;
export const streamPromises = streams.Stream.promises;

export const os = {
  EOL: '\n',
  platform: () => 'linux',
  type: () => 'Linux',
  arch: () => 'x64',
  endianness: () => 'LE',
  hostname: () => 'localhost',
  homedir: () => WORKSPACE,
  tmpdir: () => '/tmp',
  availableParallelism: () => 1,
};

function sleep(
  ms?: number,
  value?: unknown,
  options?: { signal?: AbortSignal; ref?: boolean },
): Promise<unknown> {
  const { signal, ref = true } = checkOptions('setTimeout', options, ['signal', 'ref']);
  return new Promise((resolve, reject) => {
    const timer = timerFunctions.setTimeout(() => resolve(value), ms);
    if (!ref) timer.unref();
    const abort = (): void => {
      timer.close();
      reject(
        Object.assign(new Error('The operation was aborted'), { name: 'AbortError', code: 'ABORT_ERR' }),
      );
    };
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
  });
}

export const timerPromises = {
  setTimeout: sleep,
  setImmediate: (value?: unknown) =>
    new Promise((resolve) => timerFunctions.setImmediate(() => resolve(value))),
};

/** The most that `getRandomValues` fills at once. */
const RANDOM_BLOCK = 2 ** 16;

function randomBytes(size: number, callback?: (error: null, bytes: Buffer) => void): Buffer | undefined {
  const bytes = Buffer.alloc(size);
  for (let at = 0; at < size; at += RANDOM_BLOCK)
    crypto.getRandomValues(bytes.subarray(at, at + RANDOM_BLOCK));
  return callback ? void timerFunctions.setImmediate(() => callback(null, bytes)) : bytes;
}

export const nodeCrypto = {
  webcrypto: crypto,
  subtle: crypto.subtle,
  getRandomValues: (array: Uint8Array<ArrayBuffer>) => crypto.getRandomValues(array),
  randomBytes,
  randomInt(first: number, second?: number): number {
    const [least, end] = second === undefined ? [0, first] : [first, second];
    const [random = 0n] = crypto.getRandomValues(new BigUint64Array(1));
    return least + Number(random % BigInt(end - least));
  },
  /** The browser's own is missing where the app is served without HTTPS, and in some browsers' isolated frames. */
  randomUUID(): string {
    const digit = (mask: number, fixed = 0): string =>
      ((nodeCrypto.randomInt(16) & mask) | fixed).toString(16);
    return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (kind) =>
      kind === 'x' ? digit(15) : digit(3, 8),
    );
  },
};
