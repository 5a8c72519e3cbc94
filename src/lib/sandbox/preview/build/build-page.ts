import { expose, transfer } from 'comlink';
import { unlessAborted } from '$lib/base/async';
import { TemporaryError } from '$lib/base/errors';
import { WorkerClient } from '$lib/base/worker';
import { engineDownloads, requireEngine } from '$lib/engines/store';
import { ENGINES, type EngineId } from '$lib/engines/table';
import { loadAsset } from '../../frame/assets';
import { librarySummary, loadAddress } from '../libraries';
import type { LogEntry } from '../messages';
import type { ReadFile } from '../page';
import { addLibraries } from './add-libraries';
import type { BuildHost, Bundle, BundleOptions } from './host';
import type { BundleWorker } from './worker';

/** A page with the workspace files and libraries that it refers to inlined. */
export interface Page {
  path: string;
  markup: string;
  /** The paths of the other workspace files that it embeds. */
  files: string[];
  /** The web addresses that it names. */
  addresses: string[];
  /** What is wrong before it even runs, such as a file that it names and the workspace lacks. */
  problems: LogEntry[];
  /** What a spare frame can run ahead, and the markup that such a frame needs in place of `markup`. */
  warm?: { warmUp: string; markup: string };
}

/** The download of an engine that a page is waiting for. */
export interface BuildProgress {
  /** The engine's name. */
  name: string;
  /** From 0 to 1. */
  share: number;
}

/** `guardLoops` and `markSources` are on unless they are turned off. */
export interface BuildOptions extends Partial<BundleOptions> {
  signal?: AbortSignal;
  onprogress?(progress: BuildProgress): void;
}

/** The worker keeps what it has compiled, and holds the compiler's memory until it has been idle for this long. */
const IDLE_MS = 5 * 60_000;

let worker: WorkerClient<BundleWorker> | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let builds = 0;

/**
 * Builds an HTML file, or a .jsx or .tsx file as an app. A fault in a file is one of the page's `problems`. It rejects
 * if the page is past a limit, if an engine cannot be downloaded, and on an abort.
 */
export async function buildPage(
  path: string,
  text: string,
  read: ReadFile,
  options: BuildOptions = {},
): Promise<Page> {
  const {
    guardLoops = true,
    markSources = true,
    signal = new AbortController().signal,
    onprogress,
  } = options;
  const stop = engineDownloads.subscribe((downloads) => {
    const [id, { share = undefined } = {}] =
      Object.entries(downloads).find(([, each]) => each?.share !== undefined) ?? [];
    if (share !== undefined) onprogress?.({ name: ENGINES[id as EngineId].name, share });
  });
  const build = async (): Promise<Page> => {
    const externalScripts = markSources && navigator.vendor?.startsWith('Apple');
    const bundle = await inWorker(
      path,
      text,
      { guardLoops, markSources, externalScripts },
      hostFor(text, read, signal),
    );
    const { files, addresses, problems } = bundle;
    signal.throwIfAborted();
    return { path, ...(await addLibraries(bundle)), files, addresses, problems };
  };
  return unlessAborted(build(), signal).finally(stop);
}

/** Once the signal aborts, the worker gets no more files, which ends its work on the page. */
function hostFor(text: string, read: ReadFile, signal: AbortSignal): BuildHost {
  return {
    async readFirst(paths) {
      for (const path of paths) {
        signal.throwIfAborted();
        const bytes = await read(path);
        if (bytes) return { path, bytes };
      }
      return undefined;
    },
    decode: async (bytes) => (await import('$lib/base/encoding')).decodeText(bytes),
    librarySummary: async (missing) => librarySummary(missing),
    loadAddress: (href) => loadAddress(href, text),
    async loadCompiler() {
      await requireEngine('compiler');
      return WebAssembly.compile(await loadAsset('esbuild.wasm'));
    },
  };
}

async function inWorker(
  path: string,
  text: string,
  options: BundleOptions,
  host: BuildHost,
): Promise<Bundle> {
  const { port1, port2 } = new MessageChannel();
  expose(host, port1);
  clearTimeout(idleTimer);
  builds++;
  worker ??= new WorkerClient(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }), {
    loadError: 'The preview could not be built. Reload Easel while online.',
  });
  let keepMs = IDLE_MS;
  try {
    return await worker.call((api) => api.bundle(path, text, options, transfer(port2, [port2])));
  } catch (error) {
    // A worker that failed to load never recovers.
    if (error instanceof TemporaryError) keepMs = 0;
    throw error;
  } finally {
    port1.close();
    if (--builds === 0) idleTimer = setTimeout(closeWorker, keepMs);
  }
}

function closeWorker(): void {
  worker?.terminate();
  worker = undefined;
}
