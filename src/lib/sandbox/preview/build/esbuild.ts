import type { Message } from 'esbuild-wasm';
import type { BuildHost } from './host';

type Esbuild = typeof import('esbuild-wasm');

/** A fault in a file's text. Lines are counted from 1. */
export class SourceError extends Error {
  constructor(readonly faults: { text: string; line: number }[]) {
    super(faults[0]?.text);
  }
}

let started: Promise<Esbuild> | undefined;

/** Runs a job in the `compiler` engine, which is loaded on first use. Throws a `SourceError` for bad input. */
export async function withEsbuild<T>(host: BuildHost, job: (esbuild: Esbuild) => Promise<T>): Promise<T> {
  // Each build asks for itself, because the host of an aborted build no longer answers.
  const wasmModule = started ? undefined : await host.loadCompiler();
  const esbuild = await (started ??= start(wasmModule));
  try {
    return await job(esbuild);
  } catch (error) {
    const { errors } = error as { errors?: Message[] };
    if (!errors?.length) throw error;
    throw new SourceError(errors.map(({ text, location }) => ({ text, line: location?.line ?? 1 })));
  }
}

async function start(wasmModule?: WebAssembly.Module): Promise<Esbuild> {
  const esbuild = await import('esbuild-wasm/esm/browser.js');
  await esbuild.initialize({ wasmModule, worker: false });
  return esbuild;
}
