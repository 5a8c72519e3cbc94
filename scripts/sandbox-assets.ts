import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { build, normalizePath, type Plugin, type Rolldown } from 'vite';
import { jqWasm } from './jq-wasm.ts';
import { justBash } from './just-bash/plugin.ts';

const MODULE = 'virtual:sandbox-assets';
const OUTPUT = '.svelte-kit/sandbox';

/** A worker in an opaque origin can load nothing itself, so each of these becomes one file with no imports. */
const BUNDLES = {
  'script-worker': 'src/lib/sandbox/worker/script-worker.ts',
  'network-worker': 'src/lib/sandbox/worker/network-worker.ts',
  bash: 'src/lib/sandbox/bash/runtime.ts',
};
const PYODIDE_SCRIPT = 'pyodide.asm.mjs';
const PYODIDE_DATA = ['pyodide.asm.wasm', 'python_stdlib.zip', 'pyodide-lock.json'];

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

      const files = new Map(PYODIDE_DATA.map((name) => [name, `pyodide/${name}`]));
      files.set('jq.wasm', 'jq-wasm/jq.wasm');
      files.set(
        PYODIDE_SCRIPT,
        await saveScript('pyodide', await readFile(`node_modules/pyodide/${PYODIDE_SCRIPT}`, 'utf8')),
      );
      for (const [name, entry] of Object.entries(BUNDLES)) {
        const { code, moduleIds } = await bundle(entry);
        for (const source of moduleIds.filter((path) => path.includes('/src/lib/sandbox/'))) {
          this.addWatchFile(source.replace(/\?.*/, ''));
        }
        files.set(name, await saveScript(name, `${code}\n//# sourceURL=${name}.js`));
      }

      const imports = [...files.values()].map(
        (path, index) => `import url${index} from ${JSON.stringify(`${path}?url&no-inline`)};`,
      );
      const entries = [...files.keys()].map((name, index) => `'${name}': url${index}`);
      return `${imports.join('\n')}\nexport default { ${entries.join(', ')} };`;
    },
  };
}

async function bundle(entry: string): Promise<Rolldown.OutputChunk> {
  const [{ output }] = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [justBash(), jqWasm()],
    resolve: { alias: { $lib: resolve('src/lib') } },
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
