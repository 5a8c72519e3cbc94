/*
 * Runs JavaScript and TypeScript. Each run is a worker that the script worker starts, and plays the part of a Node process
 * (process/main.ts). So a script has globals of its own, cannot touch the script worker's ports, and can be ended in a
 * busy loop by `timeout` or a closed pipe. It is bound by the frame's policy like the worker that starts it.
 */
import { Queue } from '$lib/base/async';
import { messageOf } from '$lib/base/errors';
import type { FileChanges } from '../changes';
import { ContentReader } from '../content-reader';
import { isStored, type Pack } from '../contents';
import { deferred } from '../deferred';
import type { MemoryBudget } from '../memory';
import { WORKSPACE } from '../resolve-path';
import type { FileTree, Runtime, Script, ScriptNetwork, ScriptResult, Terminal } from '../runtime';
import { MissedFiles } from './missed-files';
import { ProcessStreams } from './process-streams';
import {
  OUT_OF_MEMORY,
  workspaceOf,
  type Exit,
  type FromProcess,
  type Launch,
  type Need,
  type Recording,
  type Services,
  type ToProcess,
} from './protocol';

export { typeScriptCompiler } from './typescript';

export interface ProcessWorker {
  send(message: ToProcess): void;
  terminate(): void;
}

export interface JavaScriptOptions
  extends Required<ScriptNetwork>, Pick<Services, 'compile' | 'loadPackage'> {
  startWorker(onMessage: (message: FromProcess) => void, onError: (error: Error) => void): ProcessWorker;
  /** The script that is given is TypeScript, whatever its name. */
  typescript?: boolean;
  memory?: MemoryBudget;
}

export function createJavaScriptRuntime(options: JavaScriptOptions): Runtime {
  return {
    async run(script, terminal): Promise<ScriptResult> {
      const { reader = new ContentReader() } = terminal;
      await reader.loadPack('quick');
      let launch = launchOf(script, options.typescript ?? false, reader);
      const newStreams = (): ProcessStreams =>
        new ProcessStreams(terminal, !launch.input || launch.lacksFiles);
      let streams = newStreams();
      const missed = new MissedFiles(reader, script.files);
      for (;;) {
        const end = await runProcess(launch, reader, terminal, streams, options);
        if ('recording' in end) {
          const { recording, need } = end;
          launch = { ...launch, recording };
          if (need === 'input') launch.input = await streams.readAll();
          else if (need === 'pack') await reader.loadPack('whole');
          else await missed.fetch(need);
          streams.restart(need);
          continue;
        }
        const { exitCode, folders, tests } = end;
        if (end.outOfMemory && options.memory) options.memory.exhausted = true;
        const files = applyChanges(new Map(launch.files), end.changed);
        if (!tests) {
          const inputRead = script.input ? end.inputRead : 0;
          return { exitCode, files: script.system ? files : workspaceOf(files), folders, inputRead };
        }
        launch = { ...launch, files, folders, tests, recording: undefined };
        streams = newStreams();
      }
    },
  };
}

function launchOf(script: Script, typescript: boolean, reader: ContentReader): Launch {
  const { code, mode, system, args = [], env = { HOME: WORKSPACE, PWD: WORKSPACE } } = script;
  const { cwd, folders } = system ?? { cwd: WORKSPACE, folders: [WORKSPACE, '/tmp'] };
  // Node gives test files none of its input.
  const input = mode === 'test' ? new Uint8Array() : script.input;
  const name = script.notebook === 'cell' ? '<cell>' : script.path;
  const path = name.startsWith('/') ? name : `${cwd.replace(/\/$/, '')}/${name}`;
  const files = system
    ? script.files
    : new Map([...script.files].map(([each, bytes]) => [`${WORKSPACE}/${each}`, bytes]));
  const lacksFiles = [...files.values()].some((file) => isStored(file) && !reader.isPacked(file));
  return {
    path,
    code,
    mode,
    input,
    inline: !files.has(path),
    typescript,
    args,
    env,
    cwd,
    files,
    folders,
    lacksFiles,
  };
}

function applyChanges(files: FileTree, changed: FileChanges['changed']): FileTree {
  for (const [path, bytes] of changed) {
    if (bytes) files.set(path, bytes);
    else files.delete(path);
  }
  return files;
}

/** A process gives its recording if it has to be started again. */
type End = Exit | { recording: Recording; need: Need };

async function runProcess(
  launch: Launch,
  reader: ContentReader,
  terminal: Terminal,
  streams: ProcessStreams,
  options: JavaScriptOptions,
): Promise<End> {
  const ended = deferred<End>();
  const before = workspaceOf(launch.files);
  /** The changes to the workspace as last reported, which are all that is left of a process that is killed. */
  const reported: FileChanges['changed'] = new Map();
  let running = true;

  function end(how: End): void {
    running = false;
    ended.resolve(how);
  }

  function kill(exitCode: number, outOfMemory = false): void {
    const changed = new Map([...reported].map(([path, bytes]) => [`${WORKSPACE}/${path}`, bytes]));
    end({ exitCode, changed, folders: launch.folders, inputRead: 0, outOfMemory });
  }

  const services: Services = {
    readInput: () => streams.read(),
    awaitPermission: (url) => options.awaitPermission(url),
    readRow: (file) => reader.row(file),
    readPack: () => reader.loadPack('whole').then(() => reader.share().pack as Pack),
    compile: (source) => options.compile(source),
    loadPackage: (name) => options.loadPackage(name),
    async request({ url, method, headers, body }) {
      // A second start would send it again.
      streams.mayRestart = false;
      const response = await options.fetch(url, { method, headers, body });
      const { status, statusText } = response;
      const bytes = new Uint8Array(await response.arrayBuffer());
      return { url: response.url, status, statusText, headers: [...response.headers], body: bytes };
    },
  };

  async function handle(message: FromProcess): Promise<void> {
    if (!running) return;
    switch (message.type) {
      case 'call': {
        const { id, service, argument } = message;
        return void services[service](argument as never).then(
          (value) => worker.send({ type: 'reply', id, value }),
          (error: unknown) => worker.send({ type: 'reply', id, error: messageOf(error) }),
        );
      }
      case 'output': {
        const status = await streams.write(message.writes);
        return status ? kill(status) : undefined;
      }
      case 'files':
        for (const [path, bytes] of message.report.changed) reported.set(path, bytes);
        for (const path of message.report.reverted) reported.delete(path);
        return terminal.files?.changed(() => applyChanges(new Map(before), reported));
      case 'needs-restart': {
        const { recording, need } = message;
        return recording && streams.mayRestart ? end({ recording, need }) : kill(streams.refuseRestart(need));
      }
      case 'crashed':
        terminal.write('stderr', 'FATAL ERROR: JavaScript heap out of memory\n');
        return kill(OUT_OF_MEMORY, true);
      case 'exit':
        return end(message);
    }
  }

  const inOrder = new Queue();
  const worker = options.startWorker(
    (message) => void inOrder.run(() => handle(message)).catch(ended.reject),
    ended.reject,
  );
  const onAbort = (): void => kill(1);
  terminal.signal?.addEventListener('abort', onAbort);
  if (terminal.signal?.aborted) onAbort();
  else worker.send({ type: 'launch', launch, reader: reader.share() });
  return ended.promise.finally(() => {
    running = false;
    terminal.signal?.removeEventListener('abort', onAbort);
    worker.terminate();
  });
}
