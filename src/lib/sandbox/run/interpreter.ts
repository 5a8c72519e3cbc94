import type { Lockfile } from 'pyodide';
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { requireEngine } from '$lib/engines/store';
import { ENGINES, type EngineId } from '$lib/engines/table';
import { deferred } from '../deferred';
import { isAsset, loadAsset } from '../frame/assets';
import { spawnWorker, type IsolatedWorker } from '../frame/spawn';
import type { ScriptLanguage } from '../languages';
import { loadPackage, LOCKFILE, readLockfile } from '../python/packages';
import type { Script } from '../runtime';
import type { WorkerHost, RunHost, RunReport, ScriptWorker } from '../worker/protocol';

/** The runtimes' files that are downloaded on first use. */
const ASSET_ENGINES: Partial<Record<string, EngineId>> = {
  javascript: 'javascript',
  'node-process': 'javascript',
  'esbuild.wasm': 'compiler',
};

export interface RunListener extends RunHost {
  readonly packageAddress: string;
  noteDownload(addedBytes: number): void;
}

/**
 * The page's handle on one script worker. Between runs the worker can load the runtimes' own files, and reach nothing
 * else.
 */
export class Interpreter {
  readonly #worker: IsolatedWorker<ScriptWorker>;
  readonly #failed = deferred<never>();
  #listener: RunListener | undefined;
  #lockfile: Lockfile | undefined;
  #closed = false;

  constructor() {
    const host: WorkerHost = {
      write: (output) => this.#listener?.write(output),
      noteFiles: (report) => this.#listener?.noteFiles(report),
      noteShell: (report) => this.#listener?.noteShell(report),
      setLoading: (what) => this.#listener?.setLoading(what),
      noteReplay: () => this.#listener?.noteReplay(),
      readLine: (secret) => this.#running.readLine(secret),
      awaitPermission: (url) => this.#running.awaitPermission(url),
      request: (request) => this.#running.request(request),
      readRows: (file) => this.#running.readRows(file),
      readPack: (form, extent) => this.#running.readPack(form, extent),
      git: (request) => this.#running.git(request),
      loadFile: (name) => (isAsset(name) ? this.#loadAsset(name) : this.#loadPackage(name)),
      loadJavaScriptPackage: async (name) => (await import('./javascript-packages')).loadPackage(name),
    };
    this.#worker = spawnWorker('script-worker', false, host);
    this.#failed.promise.catch(() => this.close());
  }

  get closed(): boolean {
    return this.#closed || this.#worker.hasCrashed();
  }

  /** Starts a language ahead of its first run. The benchmark waits for the performance mark. */
  preload(language: ScriptLanguage): void {
    this.#worker
      .call((api) => api.preload(language), { expendable: true })
      .then(
        () => this.#listener ?? performance.mark(`${language}-spare-ready`),
        () => this.close(),
      );
  }

  async run(language: ScriptLanguage, script: Script, listener: RunListener): Promise<RunReport> {
    this.#listener = listener;
    try {
      return await Promise.race([
        this.#failed.promise,
        this.#worker.call((api) => api.run(language, script)),
      ]);
    } finally {
      this.#listener = undefined;
    }
  }

  close(): void {
    this.#closed = true;
    this.#worker.remove();
  }

  get #running(): RunListener {
    if (!this.#listener) throw new Error('The run has ended.');
    return this.#listener;
  }

  async #loadAsset(name: string): Promise<Bytes> {
    const bytes = await this.#requireEngine(name)
      .then(() => loadAsset(name))
      .catch((error: unknown) => {
        // Pyodide would only log this, and wait for ever.
        this.#failed.reject(error);
        throw error;
      });
    if (name !== LOCKFILE) return bytes;
    this.#lockfile = readLockfile(bytes);
    return new TextEncoder().encode(JSON.stringify(this.#lockfile));
  }

  async #requireEngine(asset: string): Promise<void> {
    const id = ASSET_ENGINES[asset];
    if (!id) return;
    await requireEngine(id, (share) =>
      this.#listener?.setLoading(`${ENGINES[id].name} (${Math.floor(share * 100)}%)`),
    );
  }

  async #loadPackage(fileName: string): Promise<Bytes> {
    const listener = this.#running;
    const entry = Object.values(this.#lockfile?.packages ?? {}).find((each) => each.file_name === fileName);
    if (!entry) throw new Error('No such package is listed.');
    try {
      return await loadPackage(entry, listener.packageAddress, (bytes) => listener.noteDownload(bytes));
    } catch (error) {
      listener.write({ chunks: [{ kind: 'stderr', text: `${messageOf(error)}\n` }], truncated: false });
      throw error;
    }
  }
}
