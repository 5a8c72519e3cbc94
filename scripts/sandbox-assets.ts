import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { build, normalizePath, type Plugin, type Rolldown } from 'vite';
import type { ScriptLanguage } from '../src/lib/sandbox/languages/index.ts';
import { jqWasm } from './jq-wasm.ts';
import { justBash } from './just-bash/plugin.ts';
import { licences } from './licences.ts';

const MODULE = 'virtual:sandbox-assets';
const OUTPUT = '.svelte-kit/sandbox';

/** Files for the sandbox, each under the name by which it is loaded. */
interface Assets {
  /** Entry points in Easel's source. A worker in an opaque origin cannot load imports, so each becomes one file. */
  bundles?: Record<string, string>;
  /** Scripts in packages that need no bundling. */
  scripts?: Record<string, string>;
  /** Other files in packages. */
  data?: Record<string, string>;
}

const WORKERS: Assets = {
  bundles: {
    'script-worker': 'src/lib/sandbox/worker/script-worker.ts',
    'network-worker': 'src/lib/sandbox/worker/network-worker.ts',
  },
};

/** The scripts of the frames that show pages and draw Office files. */
const VIEWERS: Assets = {
  bundles: {
    'page-runtime': 'src/lib/sandbox/preview/runtime/main.ts',
    'page-check': 'src/lib/features/page-check/frame/main.ts',
    'export-runtime': 'src/lib/features/page-export/runtime/main.ts',
    'word-viewer': 'src/lib/features/office/frame/word/main.ts',
    'slide-viewer': 'src/lib/features/office/frame/slides/main.ts',
  },
  data: { 'esbuild.wasm': 'esbuild-wasm/esbuild.wasm' },
};

/** What each language's loader in src/lib/sandbox/worker/runtimes.ts asks for. */
const RUNTIMES: Record<ScriptLanguage, Assets> = {
  python: {
    scripts: { 'pyodide.asm.mjs': 'pyodide/pyodide.asm.mjs' },
    data: {
      'pyodide.asm.wasm': 'pyodide/pyodide.asm.wasm',
      'python_stdlib.zip': 'pyodide/python_stdlib.zip',
      'pyodide-lock.json': 'pyodide/pyodide-lock.json',
    },
  },
  bash: {
    bundles: { bash: 'src/lib/sandbox/bash/runtime.ts' },
    data: { 'jq.wasm': 'jq-wasm/jq.wasm' },
  },
  javascript: {
    bundles: {
      javascript: 'src/lib/sandbox/javascript/runtime.ts',
      'node-process': 'src/lib/sandbox/javascript/process/main.ts',
    },
  },
  // It is JavaScript with the compiler that pages use.
  typescript: {},
};

/** Kit also builds for a server, where no sandbox runs. */
const PLACEHOLDER = 'export default {};';

/** Provides the addresses of the files that the page hands to the sandbox, by name. */
export function sandboxAssets(): Plugin {
  return {
    name: 'sandbox-assets',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    async load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      if (this.environment.config.consumer === 'server') return PLACEHOLDER;

      const files = new Map<string, string>();
      for (const { bundles = {}, scripts = {}, data = {} } of [
        WORKERS,
        VIEWERS,
        ...Object.values(RUNTIMES),
      ]) {
        for (const [name, path] of Object.entries(data)) files.set(name, path);
        for (const [name, path] of Object.entries(scripts)) {
          files.set(name, await saveScript(name, await readFile(`node_modules/${path}`, 'utf8')));
        }
        for (const [name, entry] of Object.entries(bundles)) {
          const { code, moduleIds } = await bundle(entry);
          for (const source of moduleIds.filter((path) => path.includes('/src/lib/'))) {
            this.addWatchFile(source.replace(/\?.*/, ''));
          }
          files.set(name, await saveScript(name, `${code}\n//# sourceURL=${name}.js`));
        }
      }

      const imports = [...files.values()].map(
        (path, index) => `import url${index} from ${JSON.stringify(`${path}?url&no-inline`)};`,
      );
      const entries = [...files.keys()].map((name, index) => `'${name}': url${index}`);
      return `${imports.join('\n')}\nexport default { ${entries.join(', ')} };`;
    },
  };
}

export async function bundle(entry: string): Promise<Rolldown.OutputChunk> {
  const [{ output }] = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [justBash(), jqWasm(), licences()],
    resolve: {
      alias: {
        $lib: resolve('src/lib'),
        '@testing-library/dom': resolve('src/lib/features/page-check/frame/testing-library.ts'),
      },
    },
    build: {
      write: false,
      lib: { entry, formats: ['es'] },
      rolldownOptions: { output: { codeSplitting: false, minify: true } },
    },
  })) as [Rolldown.RolldownOutput];
  return output[0];
}

/** Saved as text, which the development server does not rewrite as a module of the page. */
async function saveScript(name: string, code: string): Promise<string> {
  const path = resolve(OUTPUT, `${name}.txt`);
  await mkdir(OUTPUT, { recursive: true });
  await writeFile(path, code);
  return normalizePath(path);
}
