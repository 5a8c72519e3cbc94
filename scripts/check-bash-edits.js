/**
 * Drops each edit to just-bash in turn, and checks that the script which it names then fails.
 * An argument keeps to the edits whose description or script contains it.
 */
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { Worker } from 'node:worker_threads';
import { build, runnerImport } from 'vite';

const FIXTURES = 'tests/fixtures/bash';
const FOLDER = resolve('.svelte-kit/bash-edits');
/** Without its edit, a script may never end. */
const PATIENCE_MS = 60_000;

const RUN = `
const { parentPort, workerData } = require('node:worker_threads');
import(${JSON.stringify(pathToFileURL(`${FOLDER}/shell.mjs`))})
  .then(({ runScript }) => runScript(workerData))
  .then(({ stdout, exitCode }) => parentPort.postMessage({ stdout, exitCode }));`;

const { EDITS, editedBundle } = (await runnerImport('./scripts/just-bash/patches.ts')).module;
const { jqWasm } = (await runnerImport('./scripts/jq-wasm.ts')).module;
const expected = JSON.parse(readFileSync(`${FIXTURES}/expected.json`, 'utf8'));

/** Builds the shell once, with the library left out as a file that can be swapped. */
async function buildShell() {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  symlinkSync(resolve('node_modules/just-bash/node_modules'), `${FOLDER}/node_modules`, 'junction');
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [jqWasm()],
    resolve: { alias: { $lib: resolve('src/lib') } },
    build: {
      outDir: FOLDER,
      emptyOutDir: false,
      lib: { entry: 'tests/support/bash.ts', formats: ['es'], fileName: () => 'shell.mjs' },
      rolldownOptions: {
        external: ['just-bash/browser', /^node:/],
        output: { codeSplitting: false, paths: { 'just-bash/browser': './library.mjs' } },
      },
    },
  });
}

/**
 * @param {string} script
 * @param {unknown[]} edits
 */
async function passes(script, edits) {
  writeFileSync(`${FOLDER}/library.mjs`, editedBundle(edits));
  const worker = new Worker(RUN, { eval: true, workerData: readFileSync(`${FIXTURES}/${script}`, 'utf8') });
  const [result] = await once(worker, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => [],
  );
  await worker.terminate();
  return isDeepStrictEqual(result, expected[script]);
}

await buildShell();
const [wanted = ''] = process.argv.slice(2);
/** @type {{ change: string, script: string }[]} */
const edits = EDITS;
const chosen = edits.filter(({ change, script }) => `${change} ${script}`.includes(wanted));
const faults = [];
for (const script of new Set(chosen.map((edit) => edit.script))) {
  if (!(await passes(script, edits))) faults.push(`${script} fails with every edit in place.`);
}
for (const edit of chosen) {
  const others = edits.filter((other) => other !== edit);
  if (await passes(edit.script, others)) faults.push(`${edit.script} passes without: ${edit.change}`);
}
console.log([...faults, `${chosen.length} edits checked, ${faults.length} faults.`].join('\n'));
process.exitCode = faults.length > 0 ? 1 : 0;
