import { wrap, type Remote } from 'comlink';
import { TemporaryError } from './errors';

interface WorkerOptions {
  /** The message that calls fail with if the worker's script cannot be loaded, or crashes. */
  loadError: string;
  /** Calls fail with this message once the worker has run for so long. */
  timeout?: { ms: number; error: string };
  /** Calls fail with the signal's reason once it aborts. */
  signal?: AbortSignal;
}

/**
 * The page's side of a worker that exposes `Api` with Comlink. Comlink alone would wait forever for a worker that
 * never answers. Here a failed load, a timeout or an abort rejects every pending call, and every later one.
 *
 * The caller writes `new Worker(new URL(…))` itself, because the bundler finds workers by that pattern.
 */
export class WorkerClient<Api> {
  readonly #worker: Worker;
  readonly #api: Remote<Api>;
  readonly #failed = new AbortController();
  readonly #terminated = new AbortController();
  readonly #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(worker: Worker, { loadError, timeout, signal }: WorkerOptions) {
    const fail = (reason: unknown): void => this.#failed.abort(reason);
    this.#worker = worker;
    this.#api = wrap<Api>(worker);
    worker.onerror = () => fail(new TemporaryError(loadError));
    if (timeout) this.#timer = setTimeout(() => fail(new Error(timeout.error)), timeout.ms);
    if (signal?.aborted) fail(signal.reason);
    signal?.addEventListener('abort', () => fail(signal.reason), { signal: this.#terminated.signal });
  }

  call<T>(job: (api: Remote<Api>) => Promise<T>): Promise<T> {
    const { signal } = this.#failed;
    // Racing each call against one lasting promise would keep every result in memory.
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const fail = (): void => reject(signal.reason as Error);
      signal.addEventListener('abort', fail);
      void job(this.#api)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', fail));
    });
  }

  /** Makes one call, and terminates the worker however that call ends. */
  callOnce<T>(job: (api: Remote<Api>) => Promise<T>): Promise<T> {
    return this.call(job).finally(() => this.terminate());
  }

  terminate(): void {
    clearTimeout(this.#timer);
    this.#terminated.abort();
    this.#worker.terminate();
  }
}
