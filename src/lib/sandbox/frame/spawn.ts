import { expose, wrap, type Remote } from 'comlink';
import { deferred } from '../deferred';
import { loadAsset } from './assets';
import { openFrame, unlessCrashed } from './frame';
import html from './spawn.html?raw';

export interface IsolatedWorker<Api> {
  /**
   * Calls the worker, and rejects if it is or gets removed. A call protects the frame from eviction unless it is
   * `expendable`.
   */
  call<T>(use: (api: Remote<Api>) => Promise<T>, options?: { expendable?: boolean }): Promise<T>;
  /** The browser has ended its process. */
  hasCrashed(): boolean;
  remove(): void;
}

/**
 * Starts one of the sandbox's workers in a frame of its own. The worker may call the functions of `host`. If `network`
 * is a list, requests and their redirects are limited to those hosts, each of which must pass `isPolicyHost`.
 */
export function spawnWorker<Api>(
  asset: string,
  network: boolean | string[],
  host: object = {},
): IsolatedWorker<Api> {
  const frame = openFrame({ html, network, blobFrames: network === false });
  const toWorker = new MessageChannel();
  const toHost = new MessageChannel();
  const api = wrap<Api>(toWorker.port1);
  exposeCalls(host, toHost.port1);

  async function start(): Promise<void> {
    const [code] = await Promise.all([loadAsset(asset), frame.loaded]);
    frame.port.postMessage(new TextDecoder().decode(code), [toWorker.port2, toHost.port2]);
    const { data: started } = await new Promise<MessageEvent>((resolve) => (frame.port.onmessage = resolve));
    if (!started) throw new Error('This browser could not start the sandbox. Try a newer version.');
  }

  let calls = 0;
  async function work<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T> {
    calls++;
    frame.setEvictionCost('work');
    try {
      return await use(api);
    } finally {
      if (--calls === 0) frame.setEvictionCost('state');
    }
  }

  const removed = deferred<never>();
  const started = Promise.race([start(), removed.promise]);
  return {
    call(use, { expendable } = {}) {
      const result = started.then(() => (expendable ? use(api) : work(use)));
      return unlessCrashed(frame, Promise.race([result, removed.promise]));
    },
    hasCrashed: () => frame.hasCrashed(),
    remove(): void {
      removed.reject(new Error('The sandbox was closed.'));
      toWorker.port1.close();
      toHost.port1.close();
      frame.remove();
    },
  };
}

/**
 * Comlink alone lets the other side read, set and call along any path, such as `__proto__`.
 * This passes on only calls of the object's own functions, with plain data as arguments.
 */
export function exposeCalls(functions: object, port: MessagePort): void {
  port.addEventListener('message', (event) => {
    const { type, path, argumentList } = Object(event.data);
    const allowed =
      type === 'APPLY' &&
      Array.isArray(path) &&
      path.length === 1 &&
      Object.keys(functions).includes(path[0]) &&
      Array.isArray(argumentList) &&
      argumentList.every((argument) => argument?.type === 'RAW');
    if (!allowed) event.stopImmediatePropagation();
  });
  expose(functions, port);
}
