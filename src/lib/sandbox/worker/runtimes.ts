import type { ScriptLanguage } from '../languages';
import type { MemoryBudget } from '../memory';
import { createPythonRuntime } from '../python/runtime';
import type { Runtime, ScriptNetwork } from '../runtime';
import { HOST_FILES } from './fetch';
import type { WorkerHost } from './protocol';

/** What the worker gives a runtime to start with. */
export interface RuntimeContext {
  host: Pick<WorkerHost, 'loadFile' | 'setLoading' | 'noteReplay'>;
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
      python: runtimeOf('python'),
    });
  },
};

async function importAsset<Module>(host: RuntimeContext['host'], name: string): Promise<Module> {
  const code = await host.loadFile(name);
  const blob = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  // WebKit cannot import a blob in an opaque origin, so it gets a data URL.
  return import(/* @vite-ignore */ blob).catch(
    () =>
      import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(code))}`),
  );
}
