/* Makes a worker's global scope look like Node's. */
import { createHostFetch } from '../../worker/fetch';
import { Buffer } from '../system/buffer';
import { nodeConsole } from '../builtins/console';
import { process } from '../builtins/process';
import { nodeCrypto } from '../builtins/small-modules';
import { withoutHeapGuard } from '../modules/transform';
import { NODE_VERSION } from '../protocol';
import { pauseTimersFor, timerFunctions, waitFor } from '../system/event-loop';
import { call } from '../system/parent';
import { fetchAllFiles } from '../system/stored-files';

/** Node lacks these, or they could not work here. The frame's policy is what isolates, with or without them. */
// prettier-ignore
const HIDDEN = [
  'postMessage', 'close', 'name', 'location', 'origin', 'onmessage', 'importScripts',
  'Worker', 'XMLHttpRequest', 'WebSocket', 'EventSource', 'BroadcastChannel', 'indexedDB', 'caches',
];

const hostFetch = createHostFetch({
  request: (request) => call('request', request),
  loadFile: () => Promise.reject(new Error('Scripts can use only http and https.')),
});

async function fetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const request = new Request(input, init);
  // Made before any wait, so that its trace has the script's line.
  const failure = new TypeError();
  await pauseTimersFor(Promise.all([call('awaitPermission', request.url), fetchAllFiles()]));
  return waitFor(hostFetch(request)).catch((error: Error) => {
    throw request.signal.aborted
      ? error
      : Object.assign(failure, { message: `fetch failed. ${error.message}` });
  });
}

function timeoutSignal(ms: number): AbortSignal {
  const controller = new AbortController();
  const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
  timerFunctions.setTimeout(() => controller.abort(reason), ms).unref();
  return controller.signal;
}

/** Keeps the process alive while the browser works on a promise that one of these methods gave. */
function countWaits(owner: object | undefined, names: string[]): void {
  for (const name of names) {
    const method: unknown = owner && Reflect.get(owner, name);
    if (!owner || typeof method !== 'function') continue;
    Reflect.set(owner, name, function (this: unknown, ...args: unknown[]) {
      return waitFor(Reflect.apply(method, this, args));
    });
  }
}

export function installGlobals(): void {
  const bodyReaders = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text'];
  for (const { prototype } of [Request, Response, Blob]) countWaits(prototype, bodyReaders);
  countWaits(WebAssembly, ['compile', 'instantiate']);
  countWaits(ReadableStream.prototype, ['pipeTo']);
  countWaits(ReadableStreamDefaultReader.prototype, ['read']);
  const iterator = (new ReadableStream() as Partial<AsyncIterable<unknown>>)[Symbol.asyncIterator]?.();
  countWaits(iterator && Object.getPrototypeOf(iterator), ['next']);
  const subtle: object | undefined = crypto.subtle && Object.getPrototypeOf(crypto.subtle);
  countWaits(subtle, Object.keys(subtle ?? {}));
  AbortSignal.timeout = timeoutSignal;
  const { toString } = Function.prototype;
  Function.prototype.toString = function () {
    return withoutHeapGuard(toString.call(this));
  };
  Object.assign(crypto, { randomUUID: nodeCrypto.randomUUID });

  for (let scope: object | null = globalThis; scope; scope = Object.getPrototypeOf(scope))
    for (const name of HIDDEN) Reflect.deleteProperty(scope, name);
  const navigator = { userAgent: `Node.js/${parseInt(NODE_VERSION.slice(1))}`, hardwareConcurrency: 1 };
  const globals = {
    ...timerFunctions,
    global: globalThis,
    process,
    Buffer,
    console: nodeConsole,
    fetch,
    navigator,
  };
  for (const [name, value] of Object.entries(globals))
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}
