/** Runs the JavaScript runtime outside a browser, with a thread of Node in the part of a browser's worker. */
import { readFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { bundle } from '../../scripts/sandbox-assets';
import { createJavaScriptRuntime, typeScriptCompiler } from '../../src/lib/sandbox/javascript/runtime';
import type { JavaScriptOptions } from '../../src/lib/sandbox/javascript/runtime';

/** Gives the thread what a worker has, and takes away what only Node has. */
const AS_BROWSER = `
  const { parentPort, workerData } = require('node:worker_threads');
  const listeners = {};
  const preventDefault = () => {};
  parentPort.on('message', (data) => listeners.message({ data }));
  process.on('uncaughtException', (error) => listeners.error({ error, preventDefault }));
  process.on('unhandledRejection', (reason, promise) => listeners.unhandledrejection({ reason, promise, preventDefault }));
  globalThis.self = globalThis;
  globalThis.addEventListener = (type, listener) => (listeners[type] = listener);
  globalThis.postMessage = (message) => parentPort.postMessage(message);
  void [Request, Response];
  const vm = require('node:vm');
  for (const name of [...require('node:module').builtinModules, 'require', 'module', 'exports', '__dirname', '__filename'])
    if (!['process', 'crypto', 'console'].includes(name)) delete globalThis[name];
  vm.runInThisContext('(() => { "use strict";' + workerData + '\\n})()');
`;

// esbuild's build for browsers looks for it.
Object.assign(globalThis, { self: globalThis });

const { code } = await bundle('src/lib/sandbox/javascript/process/main.ts');
const compile = typeScriptCompiler(
  async () => new Uint8Array(await readFile('node_modules/esbuild-wasm/esbuild.wasm')),
);

export function createNode(options: Partial<JavaScriptOptions> = {}) {
  let starts = 0;
  const runtime = createJavaScriptRuntime({
    compile,
    fetch: () => Promise.reject(new Error('The network is off.')),
    awaitPermission: async () => {},
    loadPackage: (name) => readFile(`node_modules/${name}/${name}.js`, 'utf8'),
    startWorker(onMessage, onError) {
      starts++;
      const worker = new Worker(AS_BROWSER, { eval: true, workerData: code });
      worker.on('message', onMessage).on('error', onError);
      return { send: (message) => worker.postMessage(message), terminate: () => void worker.terminate() };
    },
    ...options,
  });
  return { ...runtime, starts: () => starts };
}
