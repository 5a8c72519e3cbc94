import { initialize, transform, type TransformFailure } from 'esbuild-wasm/esm/browser.js';
import type { Bytes } from '$lib/base/bytes';
import type { Compiled, Services } from './protocol';

/** Strips types without checking them. esbuild is loaded when the first file needs it. */
export function typeScriptCompiler(loadWasm: () => Promise<Bytes>): Services['compile'] {
  let started: Promise<void> | undefined;
  const start = async (): Promise<void> =>
    initialize({ wasmModule: await WebAssembly.compile(await loadWasm()), worker: false });

  return async (source): Promise<Compiled> => {
    await (started ??= start());
    try {
      // This target has decorators and `using` rewritten, which browsers cannot be relied on to run.
      const { code, map } = await transform(source, {
        loader: 'ts',
        target: 'es2022',
        charset: 'utf8',
        sourcemap: 'external',
        sourcesContent: false,
        logLevel: 'silent',
      });
      return { code, map };
    } catch (error) {
      const [first] = (error as Partial<TransformFailure>).errors ?? [];
      if (!first?.location) throw error;
      return { error: { message: first.text, line: first.location.line, column: first.location.column } };
    }
  };
}
