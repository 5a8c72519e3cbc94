import { loadPyodide, type PyodideAPI, type PyodideConfig } from 'pyodide';
import { Queue } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { encodeText } from '$lib/base/text';
import { MODES_NOT_SAVED } from '../changes';
import { ContentReader } from '../content-reader';
import type { StoredFile } from '../contents';
import type { MemoryBudget } from '../memory';
import { WORKSPACE } from '../resolve-path';
import type { ScriptNetwork, Runtime, Script, ScriptResult, Terminal } from '../runtime';
import { fetchingFor } from './fetching';
import { limitFiles } from './memory-limits';
import { RecordedFetch } from './recorded-fetch';
import { loadMovedOut } from './stored-nodes';
import { WatchedFolder } from './watched-folder';

const LIBRARY = '/lib/easel';
/** When a script waits at least this long, its open files are flushed and reported. */
const PAUSE_MS = 50;
const SOURCES = import.meta.glob<string>('./easel/*.py', { query: '?raw', import: 'default', eager: true });

export interface PythonOptions extends ScriptNetwork {
  fetch: typeof fetch;
  /** Where Pyodide finds its own files and packages. */
  config?: PyodideConfig;
  memory?: MemoryBudget;
  setLoading?(what: string | null): void;
  noteReplay?(): void;
}

export interface PythonRuntime extends Runtime {
  /** What scripts should find as JavaScript's `fetch`, so that a replay does not send their requests again. */
  fetch: typeof fetch;
}

/** Parts of Pyodide that its types leave out. */
interface Internals {
  _api: { on_fatal?: (error: unknown) => void };
}

export async function createPythonRuntime(options: PythonOptions): Promise<PythonRuntime> {
  const pyodide = await loadPyodide({ ...options.config, env: { MPLBACKEND: 'agg' } });
  pyodide.FS.mkdirTree(`${LIBRARY}/easel`);
  for (const [path, source] of Object.entries(SOURCES)) pyodide.FS.writeFile(`${LIBRARY}/${path}`, source);
  pyodide.runPython(`import sys; sys.path.append("${LIBRARY}")`);
  const runner = pyodide.pyimport('easel.runner');

  const { flush_files: flushFiles, count_input_read: countInputRead } = pyodide.pyimport('easel.host');
  if (options.memory) limitFiles(pyodide, options.memory);
  let readNow = readerFor();
  const folder = new WatchedFolder(pyodide, WORKSPACE, (file) => readNow(file));

  let alive = true;
  const crashed = new Promise<never>((_, reject) => {
    (pyodide as unknown as Internals)._api.on_fatal = (error) => {
      alive = false;
      reject(new Error(describeCrash(error)));
    };
  });

  const recorded = new RecordedFetch(options.fetch);

  async function run(script: Script, terminal: Terminal): Promise<ScriptResult> {
    const { reader = new ContentReader() } = terminal;
    await reader.loadPack('quick');
    readNow = readerFor(terminal);
    const waits = flushOnWait(() => alive && folder.hasOpenFiles && flushFiles(), terminal);
    const host = {
      ...connect(pyodide, terminal, options, recorded),
      reset_files: () => folder.reset(script.files),
      before_wait: waits.before,
      ...fetchingFor(pyodide, script.files, folder, reader),
    };
    folder.onChange = () => terminal.files?.changed(() => folder.read());
    folder.onModeChange = () => terminal.note?.(MODES_NOT_SAVED);
    const { path, code, module = null, args = [], env = {}, notebook = null } = script;
    const description = {
      root: WORKSPACE,
      folder: script.folder ?? '',
      path,
      code,
      module,
      args,
      env,
      notebook,
    };
    const running = runner.run(host, JSON.stringify(description), script.input);
    const exitCode: number = await Promise.race([running, crashed]).finally(() => {
      waits.end();
      recorded.end();
      folder.onChange = folder.onModeChange = undefined;
      readNow = readerFor();
    });
    await loadMovedOut(pyodide.FS, WORKSPACE, (file) => reader.read(file));
    return { exitCode, files: folder.read({ compare: true }), inputRead: countInputRead() };
  }

  // A shell's background jobs share this one interpreter.
  const runs = new Queue();
  return {
    run: (script, terminal) => runs.run(() => run(script, terminal)),
    fetch: recorded.fetch,
    loadsPackages: true,
    whileBusy(poll): void {
      // Python reads this "buffer" between bytecodes to look for Ctrl+C.
      const buffer = poll && Object.defineProperty({}, 0, { get: () => (poll(), 0), set: () => {} });
      if (alive) pyodide.setInterruptBuffer(buffer as Uint8Array);
    },
  };
}

/** An OSError has no room for the cause of a failed read, so that goes to standard error. */
function readerFor(terminal?: Terminal): (file: StoredFile) => Bytes {
  const reader = terminal?.reader ?? new ContentReader();
  return (file) => {
    try {
      return reader.readNow(file);
    } catch (error) {
      terminal?.write('stderr', `${messageOf(error)}\n`);
      throw error;
    }
  };
}

/**
 * Flushes open files when the script waits, since it may be stopped there. Finding them is slow, so during a series of
 * short waits the flush is postponed until a wait lasts.
 */
function flushOnWait(
  flush: () => void,
  { files }: Terminal,
): { before(seconds?: number): void; end(): void } {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let lastWait = -Infinity;
  const now = (): void => {
    flush();
    files?.flush();
  };
  return {
    before(seconds = 0): void {
      clearTimeout(timer);
      if (Math.max(seconds * 1000, performance.now() - lastWait) < PAUSE_MS)
        timer = setTimeout(now, PAUSE_MS);
      else now();
      lastWait = performance.now();
    },
    end: () => clearTimeout(timer),
  };
}

function describeCrash(error: unknown): string {
  const message = messageOf(error);
  const tooDeep = /call stack|too much recursion/i.test(message);
  return `Python crashed: ${tooDeep ? 'the recursion went too deep for the browser.' : message}`;
}

/** Hashes output without memory addresses, as in `<Item at 0x1f2e>`, which differ in each attempt. */
function addToHash(hash: number, text: string): number {
  for (const character of text.replace(/ at 0x[\da-f]+/gi, ''))
    hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
  return hash;
}

/** Points Python's streams at the terminal, and returns what `easel/host.py` calls. */
function connect(
  pyodide: PyodideAPI,
  terminal: Terminal,
  options: PythonOptions,
  recorded: RecordedFetch,
): object {
  let muted = false;
  /** A hash of what this attempt has written to standard output. Undefined unless the script is being replayed. */
  let outputHash: number | undefined;

  function writer(stream: 'stdout' | 'stderr'): { write(bytes: Uint8Array): number } {
    const decoder = new TextDecoder();
    return {
      write(bytes): number {
        const text = decoder.decode(bytes, { stream: true });
        if (stream === 'stdout' && outputHash !== undefined) outputHash = addToHash(outputHash, text);
        if (muted) return bytes.length;
        if (stream === 'stdout' && terminal.writeBytes) terminal.writeBytes(bytes.slice());
        else terminal.write(stream, text);
        return bytes.length;
      },
    };
  }
  pyodide.setStdout(writer('stdout'));
  pyodide.setStderr(writer('stderr'));

  return {
    mute: (value: boolean) => void (muted = value),
    begin_attempt(): void {
      outputHash = 0;
      recorded.rewind();
    },
    after_write: terminal.afterWrite,
    hash_output: () => outputHash,
    note_replay: () => void options.noteReplay?.(),
    async read_input(): Promise<Bytes> {
      if (terminal.readBytes) return terminal.readBytes();
      const line = await terminal.readLine();
      return encodeText(line === null ? '' : `${line}\n`);
    },
    read_secret: async (prompt: string) => (await terminal.readSecret?.(prompt)) ?? undefined,
    show_figure: (path: string, png: string) => void (muted || terminal.showFigure?.(path, png)),

    async load_packages(imports: Iterable<string>): Promise<void> {
      const wanted = new Set(imports);
      const names = Object.values(pyodide.lockfile.packages)
        .filter((entry) => !entry.name.endsWith('-tests') && !(entry.name in pyodide.loadedPackages))
        .filter((entry) => entry.imports.some((name) => wanted.has(name)))
        .map((entry) => entry.name);
      if (names.length > 0) {
        options.setLoading?.(names.join(', '));
        // The page reports a download that fails, with its cause.
        await pyodide.loadPackage(names, { messageCallback: () => {}, errorCallback: () => {} });
      }
      options.setLoading?.(null);
    },

    async request(description: string, body: Bytes | undefined): Promise<object> {
      const { url, method, headers, seconds } = JSON.parse(description);
      if (seconds) await options.awaitPermission?.(url);
      const signal = seconds ? AbortSignal.timeout(Math.ceil(seconds * 1000)) : undefined;
      try {
        const response = await options.fetch(url, { method, headers, body, signal });
        const { status, statusText: reason } = response;
        const head = { url: response.url, status, reason, headers: [...response.headers] };
        return { head: JSON.stringify(head), body: new Uint8Array(await response.arrayBuffer()) };
      } catch (error) {
        return { head: JSON.stringify({ error: messageOf(error), timed_out: signal?.aborted }) };
      }
    },
  };
}
