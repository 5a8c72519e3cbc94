import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { normalizePath, type Plugin } from 'vite';

const MODULE = 'virtual:typst';
const PACKAGE = 'node_modules/@myriaddreamin/typst-ts-web-compiler';

/** It is not named `.gz`, which some hosts would unpack on the way. Compressing takes seconds, so the file is kept. */
async function packedWasm(): Promise<string> {
  const { version } = JSON.parse(await readFile(`${PACKAGE}/package.json`, 'utf8')) as { version: string };
  const path = resolve(`.svelte-kit/typst/typst-${version}.bin`);
  if (!existsSync(path)) {
    const wasm = await readFile(`${PACKAGE}/pkg/typst_ts_web_compiler_bg.wasm`);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(`${path}.part`, await promisify(gzip)(wasm));
    await rename(`${path}.part`, path);
  }
  return normalizePath(path);
}

/**
 * Provides the address of Typst's WebAssembly, compressed. As it comes it has 28 MB, which is more than some static
 * hosts allow for one file.
 */
export function typstWasm(): Plugin {
  return {
    name: 'typst-wasm',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    async load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      return `export { default } from ${JSON.stringify(`${await packedWasm()}?url`)};`;
    },
  };
}

/**
 * Typst's bindings make their default readers of files and packages from source text, which Easel's Content Security
 * Policy forbids. Easel gives Typst all that it may read, so they only have to refuse. It is a plugin for workers.
 */
export function typstWithoutEval(): Plugin {
  return {
    name: 'typst-without-eval',
    transform: {
      filter: { id: /typst_ts_web_compiler\.mjs$/ },
      handler(source) {
        const code = source.replace(
          /new Function\(.*\);/g,
          "() => { throw new Error('There is no such file.'); };",
        );
        if (code === source) this.error('Typst’s bindings no longer call Function. Update scripts/typst.ts.');
        return { code, map: null };
      },
    },
  };
}
