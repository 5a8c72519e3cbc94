import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const MODULE = 'virtual:jq';
const SOURCE = 'node_modules/jq-wasm/dist/chunk-OUKQZV2W.mjs';
const HOOK = 'Module["callMain"] = callMain;';

/**
 * Provides the Emscripten module inside jq-wasm, with its files, environment and memory. The package's own
 * functions take neither files nor variables, trim the output, and add an argument that `--args` would pick up.
 */
export function jqWasm(): Plugin {
  return {
    name: 'jq-wasm',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      const code = readFileSync(SOURCE, 'utf8');
      if (!code.includes(HOOK)) this.error(`${SOURCE} no longer has the line ${HOOK}`);
      const opened = `${HOOK} Module.FS = FS; getEnvStrings.strings = Module.environment; err = () => {};`;
      return `${code.replace(HOOK, opened)}\nexport default require_jq();`;
    },
  };
}
