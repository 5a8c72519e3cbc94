import type { ScriptLanguage } from '../languages';
import type { MemoryBudget } from '../memory';
import { createPythonRuntime } from '../python/runtime';
import type { Runtime, ScriptNetwork } from '../runtime';
import { HOST_FILES } from './fetch';
import { startProcessWorker } from './process-worker';
import type { WorkerHost } from './protocol';

/** What the worker gives a runtime to start with. */
export interface RuntimeContext {
  host: Pick<WorkerHost, 'loadFile' | 'loadJavaScriptPackage' | 'setLoading' | 'noteReplay' | 'git'>;
  network: Required<ScriptNetwork>;
  memory: MemoryBudget;
  /** Another language's runtime, for commands such as `python3`. It is loaded when it is first used. */
  runtimeOf(language: ScriptLanguage): Runtime;
}

/** Starts each language's runtime. The files that these load by name are listed in scripts/sandbox-assets.ts. */
export const RUNTIME_LOADERS: Record<ScriptLanguage, (context: RuntimeContext) => Promise<Runtime>> = {
  async python({ host, network, memory }) {
    const { default: createPyodideModule } = await importAsset<{ default: never }>(host, 'pyodide.asm.mjs');
    const runtime = await createPythonRuntime({
      ...network,
      memory,
      config: { createPyodideModule, indexURL: HOST_FILES },
      setLoading: (what) => host.setLoading(what),
      noteReplay: () => host.noteReplay(),
    });
    globalThis.fetch = runtime.fetch;
    return runtime;
  },

  async bash({ host, network, memory, runtimeOf }) {
    const { createBashRuntime } = await importAsset<typeof import('../bash/runtime')>(host, 'bash');
    return createBashRuntime({
      ...network,
      memory,
      loadJq: () => host.loadFile('jq.wasm'),
      git: (request) => host.git(request),
      python: runtimeOf('python'),
      node: runtimeOf('javascript'),
    });
  },

  javascript: (context) => loadJavaScript(context, false),
  typescript: (context) => loadJavaScript(context, true),
};

async function loadJavaScript(
  { host, network, memory }: RuntimeContext,
  typescript: boolean,
): Promise<Runtime> {
  const [{ createJavaScriptRuntime, typeScriptCompiler }, code] = await Promise.all([
    importAsset<typeof import('../javascript/runtime')>(host, 'javascript'),
    host.loadFile('node-process'),
  ]);
  // Chromium refuses a module worker from a blob in an opaque origin.
  const address = `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(code))}`;
  function whileLoading<Value>(what: string, work: () => Promise<Value>): Promise<Value> {
    host.setLoading(what);
    return work().finally(() => host.setLoading(null));
  }
  return createJavaScriptRuntime({
    ...network,
    memory,
    typescript,
    compile: typeScriptCompiler(() => whileLoading('TypeScript', () => host.loadFile('esbuild.wasm'))),
    loadPackage: (name) => whileLoading(name, () => host.loadJavaScriptPackage(name)),
    startWorker: (onMessage, onError) => startProcessWorker(address, onMessage, onError),
  });
}

async function importAsset<Module>(host: RuntimeContext['host'], name: string): Promise<Module> {
  const code = await host.loadFile(name);
  const blob = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  // WebKit cannot import a blob in an opaque origin, so it gets a data URL.
  return import(/* @vite-ignore */ blob).catch(
    () =>
      import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(code))}`),
  );
}
