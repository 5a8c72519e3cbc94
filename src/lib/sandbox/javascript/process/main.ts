/* The worker that plays a Node process. It runs one script, so the modules here keep their state at the top level. */
import type { Content } from '../../contents';
import { FileReporter } from '../../worker/file-reporter';
import { nodeConsole } from '../builtins/console';
import { exit, lifecycle, process, reportUncaught } from '../builtins/process';
import { Loader } from '../modules/loader';
import { workspaceOf, type Launch } from '../protocol';
import { hooks, runMain, waitFor } from '../system/event-loop';
import { installGlobals } from './globals';
import { flushOutput, send, sendLast, whenLaunched } from '../system/parent';
import { recordOrReplay, unrecorded } from '../system/replay';
import { rewriteTraces } from '../system/stack';
import { input } from '../system/stdio';
import { readStoredFilesFrom, restartWithAllFiles } from '../system/stored-files';
import { runNextTestFile } from './test-files';
import { volume } from '../system/volume';

/** Node's status for a top-level `await` that can never settle. */
const UNSETTLED = 13;

function connectFiles({ files: before, folders, cwd }: Launch): void {
  volume.load(before, folders);
  volume.cwd = cwd;
  const reporter = new FileReporter(workspaceOf(before), (report) => send({ type: 'files', report }));
  const read = (): ReturnType<typeof workspaceOf> => workspaceOf(volume.snapshot().files);
  volume.onChange = () => unrecorded(() => reporter.changed(read));

  lifecycle.onExit = (exitCode, tests) => {
    const { files, folders } = volume.snapshot();
    const changed = new Map<string, Content | null>(
      [...files].filter(([path, bytes]) => before.get(path) !== bytes),
    );
    for (const path of before.keys()) if (!files.has(path)) changed.set(path, null);
    const outOfMemory = volume.memory.exhausted;
    sendLast({ type: 'exit', exitCode, changed, folders, inputRead: input.position, outOfMemory, tests });
  };
}

async function run(launch: Launch): Promise<void> {
  if (launch.mode === 'test') return runNextTestFile(launch);
  const loader = new Loader(launch);
  await waitFor(loader.prepare(launch.path));
  if (launch.mode === 'check') return loader.check(launch.path);
  // A CommonJS script throws into the event loop, and an ES module rejects.
  await new Promise((resolve) =>
    runMain(() => {
      let result: unknown;
      try {
        result = loader.runMain();
        if (launch.mode === 'print') nodeConsole.log(result);
      } finally {
        resolve(launch.mode === 'print' ? undefined : result);
      }
    }),
  );
}

addEventListener('error', (event) => {
  event.preventDefault();
  reportUncaught(event.error ?? event.message);
});
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  reportUncaught(event.reason, event.promise);
});

void whenLaunched.then(({ launch, reader }) => {
  let settled = false;
  let hasWarned = false;
  hooks.onError = reportUncaught;
  hooks.onSleep = flushOutput;
  hooks.onIdle = () =>
    runMain(() => {
      const resume = lifecycle.onIdle.shift();
      if (resume) return resume();
      if (!hasWarned) {
        hasWarned = true;
        return void process.emit('beforeExit', process.exitCode ?? 0);
      }
      if (settled) return exit();
      nodeConsole.error('Warning: Detected unsettled top-level await');
      exit(process.exitCode ?? UNSETTLED);
    });

  input.bytes = launch.input;
  process.argv.push(...(launch.inline ? [] : [launch.path]), ...(launch.mode === 'test' ? [] : launch.args));
  Object.assign(process.env, launch.env);
  if (!launch.input || launch.recording || launch.lacksFiles)
    recordOrReplay(launch.recording, restartWithAllFiles);
  readStoredFilesFrom(reader);
  connectFiles(launch);
  rewriteTraces();
  installGlobals();
  run(launch)
    .finally(() => (settled = true))
    .catch((error: unknown) => reportUncaught(error));
});
