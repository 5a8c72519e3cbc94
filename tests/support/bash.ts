import { readFile } from 'node:fs/promises';
import { createBashRuntime, type BashRuntimeOptions } from '../../src/lib/sandbox/bash/runtime';
import type { Script } from '../../src/lib/sandbox/runtime';

type Options = { typed?: string[]; script?: Partial<Script> } & BashRuntimeOptions;

/** Runs a script in the shell, outside a browser. `log` holds writes and reads in the order that they happened. */
export async function runScript(code: string, { typed = [], script, ...options }: Options = {}) {
  const log: string[] = [];
  const output = { stdout: '', stderr: '' };
  const loadJq = async () => new Uint8Array(await readFile('node_modules/jq-wasm/dist/build/jq.wasm'));
  const result = await createBashRuntime({ loadJq, ...options }).run(
    { path: 'script.sh', code, files: new Map(), ...script },
    {
      write(stream, text) {
        output[stream] += text;
        log.push(stream === 'stderr' ? `!${text}` : text);
      },
      async readLine() {
        log.push('<read>');
        return typed.shift() ?? null;
      },
    },
  );
  return { ...result, ...output, log };
}
