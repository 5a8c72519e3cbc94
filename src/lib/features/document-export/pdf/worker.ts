import { expose } from 'comlink';
import { compile, type Job } from './compile';

const api = {
  /** `packed` is Typst's WebAssembly as scripts/typst.ts has compressed it. */
  compile(packed: Blob, job: Job): ReturnType<typeof compile> {
    const wasm = packed.stream().pipeThrough(new DecompressionStream('gzip'));
    return compile(new Response(wasm, { headers: { 'content-type': 'application/wasm' } }), job);
  },
};

export type TypstApi = typeof api;

expose(api);
