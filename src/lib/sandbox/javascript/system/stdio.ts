/* The standard streams. */
import browserProcess from 'process/browser.js';
import { Readable, Writable } from 'readable-stream';
import type { Bytes } from '$lib/base/bytes';
import { Buffer } from './buffer';
import type { Write } from '../protocol';
import { unsupported } from './errors';
import { hold, nextTick, timerFunctions } from './event-loop';
import { call, ENDED, sendLast, write } from './parent';
import { recorded } from './replay';
import { fetchAllFiles } from './stored-files';

// The stream library takes its scheduler from this stand-in for `process`.
browserProcess.nextTick = nextTick;

const BLOCK_BYTES = 2 ** 16;

/** `bytes` is all of the input, if that was there from the start. */
export const input: { bytes?: Bytes; position: number } = { position: 0 };

function take(bytes: Bytes, length: number): Bytes {
  const taken = bytes.slice(input.position, input.position + length);
  input.position += taken.length;
  return taken;
}

export function readInputNow(length = Infinity): Bytes {
  if (input.bytes) return take(input.bytes, length);
  if (length !== Infinity)
    throw unsupported('Waiting for input in fs.readSync', ['node:readline', 'fs.readFileSync(0)']);
  sendLast({ type: 'needs-restart', need: 'input', recording: recorded() });
  throw ENDED;
}

let isWanted = false;
let release: (() => void) | undefined;

/** Asks for input only while the script listens, so that the console does not wait for a line that nobody will read. */
function readIfWanted(): void {
  if (!isWanted || (stdin.isPaused() && stdin.listenerCount('readable') === 0)) return;
  isWanted = false;
  const deliver = (bytes: Bytes): void => void stdin.push(bytes.length > 0 ? bytes : null);
  if (input.bytes) return deliver(take(input.bytes, BLOCK_BYTES));
  release = hold();
  // A failure to load the files is reported when one is read, and is not the end of the input.
  void fetchAllFiles()
    .catch(() => undefined)
    .then(() => call('readInput'))
    .catch(() => new Uint8Array())
    .then((bytes) => {
      nextTick(() => deliver(bytes));
      release?.();
      release = undefined;
    });
}

export const stdin = Object.assign(
  new Readable({
    highWaterMark: 0,
    read(): void {
      isWanted = true;
      timerFunctions.setImmediate(readIfWanted);
    },
  }),
  { fd: 0, unref: () => release?.() },
);
stdin.on('pause', () => release?.()).on('close', () => release?.());
stdin.on('resume', () => {
  release?.();
  release &&= hold();
  timerFunctions.setImmediate(readIfWanted);
});

function output(stream: Write['stream'], fd: number): Writable {
  const writable = new Writable({
    decodeStrings: false,
    // Nothing is ever buffered here.
    highWaterMark: Number.MAX_SAFE_INTEGER,
    write(data: string | Uint8Array, encoding, done): void {
      write(stream, typeof data === 'string' && encoding !== 'utf8' ? Buffer.from(data, encoding) : data);
      done();
    },
  });
  return Object.assign(writable, { fd });
}

export const stdout = output('stdout', 1);
export const stderr = output('stderr', 2);
// It also looks here for the streams that a pipe must leave open.
Object.assign(browserProcess, { stdout, stderr });
