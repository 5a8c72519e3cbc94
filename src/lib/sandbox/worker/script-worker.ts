import { expose, wrap } from 'comlink';
import { diffTrees } from '../changes';
import { MemoryBudget, OUT_OF_MEMORY } from '../memory';
import { limitHeaps } from '../python/memory-limits';
import { createPythonRuntime, type PythonRuntime } from '../python/runtime';
import type { Runtime, Script, ScriptLanguage, Terminal } from '../runtime';
import { createHostFetch, HOST_FILES } from './fetch';
import { FileReporter } from './file-reporter';
import { OutputThrottle } from './output-throttle';
import { receivePorts } from './ports';
import type { WorkerHost, RunReport, ScriptWorker } from './protocol';
import { RunScope } from './run-scope';

function createWorker(host: WorkerHost, memory: MemoryBudget): ScriptWorker {
  const scope = new RunScope(globalThis);
  const fetch = createHostFetch({
    loadFile: (name) => host.loadFile(name),
    request: (request) => scope.during(() => host.request(request)),
  });
  globalThis.fetch = fetch;
  const throttle = new OutputThrottle((output) => host.write(output));
  /** Python, once it has started, and whatever holds something back and needs it to poll. */
  let started: PythonRuntime | undefined;
  const holders = new Set<{ poll(): void }>();
  function noteHold(holder: { poll(): void }, holding: boolean): void {
    if (holding) holders.add(holder);
    else holders.delete(holder);
    started?.whileBusy(holders.size > 0 ? () => [...holders].forEach((each) => each.poll()) : undefined);
  }
  throttle.onHold = (holding) => noteHold(throttle, holding);

  const awaitPermission = (url: string): Promise<void> => host.awaitPermission(url);
  const terminal: Terminal = {
    write: (kind, text) => throttle.write({ kind, text }),
    showFigure: (path, png) => throttle.write({ kind: 'figure', path, png }),
    readLine(): Promise<string | null> {
      void throttle.flush();
      return host.readLine();
    },
    readSecret(prompt): Promise<string | null> {
      throttle.write({ kind: 'stdout', text: prompt });
      void throttle.flush();
      return host.readLine(true);
    },
  };

  async function importFile<Module>(name: string): Promise<Module> {
    const code = await host.loadFile(name);
    const blob = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
    // WebKit imports no blob in an opaque origin.
    return import(/* @vite-ignore */ blob).catch(
      () =>
        import(
          /* @vite-ignore */ `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(code))}`
        ),
    );
  }

  async function loadPython(): Promise<PythonRuntime> {
    const { default: createPyodideModule } = await importFile<{ default: never }>('pyodide.asm.mjs');
    started = await createPythonRuntime({
      fetch,
      awaitPermission,
      memory,
      config: { createPyodideModule, indexURL: HOST_FILES },
      setLoading: (what) => host.setLoading(what),
      noteReplay: () => host.noteReplay(),
    });
    globalThis.fetch = started.fetch;
    return started;
  }

  let loadingPython: Promise<PythonRuntime> | undefined;
  const python: Runtime = {
    async run(script, output) {
      host.setLoading('Python');
      const runtime = await (loadingPython ??= loadPython());
      return runtime.run(script, {
        showFigure: terminal.showFigure,
        readSecret: terminal.readSecret,
        ...output,
      });
    },
  };

  async function loadBash(): Promise<Runtime> {
    host.setLoading('Bash');
    const { createBashRuntime } = await importFile<typeof import('../bash/runtime')>('bash');
    host.setLoading(null);
    return createBashRuntime({
      loadJq: () => host.loadFile('jq.wasm'),
      fetch,
      awaitPermission,
      python,
      memory,
    });
  }

  return {
    async startPython(): Promise<void> {
      await (loadingPython ??= loadPython());
    },
    async run(language: ScriptLanguage, script: Script): Promise<RunReport> {
      const reporter = new FileReporter(script.files, (report) => host.noteFiles(report));
      reporter.onHold = (holding) => noteHold(reporter, holding);
      scope.begin();
      try {
        const runtime = language === 'python' ? python : await loadBash();
        const { exitCode, files } = await runtime.run(script, { ...terminal, files: reporter });
        reporter.cancel();
        return {
          exitCode,
          memory: { bytes: memory.measure(), exhausted: memory.exhausted },
          ...diffTrees(script.files, files),
        };
      } catch (error) {
        throw memory.exhausted ? new Error(OUT_OF_MEMORY) : error;
      } finally {
        reporter.flush();
        scope.end();
        await throttle.flush();
      }
    },
  };
}

receivePorts((api, hostPort) => {
  const host = wrap<WorkerHost>(hostPort);
  const memory = new MemoryBudget();
  limitHeaps(memory);
  expose(createWorker(host, memory), api);
});
