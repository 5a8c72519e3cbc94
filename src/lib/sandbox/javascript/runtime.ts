/*
 * Runs JavaScript and TypeScript. Each run is a worker inside the script worker, and plays the part of a Node process
 * (process/main.ts). So a script has globals of its own, cannot touch the script worker's ports, and can be ended in a
 * busy loop by `timeout` or a closed pipe. It is bound by the frame's policy like the worker that starts it.
 */
import { Queue } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { encodeText } from '$lib/base/text';
import { deferred } from '../deferred';
import type { MemoryBudget } from '../memory';
import type { FileTree, Runtime, Script, ScriptNetwork, ScriptResult, Terminal } from '../runtime';
import { ProcessStreams } from './process-streams';
import {
  WORKSPACE,
  workspaceOf,
  type Exit,
  type FromProcess,
  type Launch,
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

const READ_AFTER_REQUEST =
  'node: Standard input cannot be read at once after a request here. Read it first, or use node:readline.\n';

export function createJavaScriptRuntime(options: JavaScriptOptions): Runtime {
  return {
    async run(script, terminal): Promise<ScriptResult> {
      const launch = launchOf(script, options.typescript ?? false);
      const streams = new ProcessStreams(terminal, script.input === undefined);
      let exit = await runProcess(launch, terminal, streams, options);
      if (!exit) {
        const input = await streams.restartWithInput();
        exit = (await runProcess({ ...launch, input }, terminal, streams, options)) as Exit;
      }
      if (exit.outOfMemory && options.memory) options.memory.exhausted = true;
      const files = applyChanges(new Map(launch.files), exit.changed);
      return {
        exitCode: exit.exitCode,
        files: script.system ? files : workspaceOf(files),
        folders: exit.folders,
        inputRead: script.input ? exit.inputRead : 0,
      };
    },
  };
}

function launchOf(script: Script, typescript: boolean): Launch {
  const { code, mode, input, system, args = [], env = { HOME: WORKSPACE, PWD: WORKSPACE } } = script;
  const { cwd, folders } = system ?? { cwd: WORKSPACE, folders: [WORKSPACE, '/tmp'] };
  const name = script.notebook === 'cell' ? '<cell>' : script.path;
  const path = name.startsWith('/') ? name : `${cwd.replace(/\/$/, '')}/${name}`;
  const files = system
    ? script.files
    : new Map([...script.files].map(([each, bytes]) => [`${WORKSPACE}/${each}`, bytes]));
  return { path, code, mode, input, inline: !files.has(path), typescript, args, env, cwd, files, folders };
}

function applyChanges(files: FileTree, changed: Map<string, Bytes | null>): FileTree {
  for (const [path, bytes] of changed) {
    if (bytes) files.set(path, bytes);
    else files.delete(path);
  }
  return files;
}

/** Gives nothing if the process has to be started again with all of its input. */
async function runProcess(
  launch: Launch,
  terminal: Terminal,
  streams: ProcessStreams,
  options: JavaScriptOptions,
): Promise<Exit | undefined> {
  const ended = deferred<Exit | undefined>();
  const before = workspaceOf(launch.files);
  /** The changes to the workspace as last reported, which are all that is left of a process that is killed. */
  const reported = new Map<string, Bytes | null>();
  let running = true;
  let hasRequested = false;

  function end(exit: Exit | undefined): void {
    running = false;
    ended.resolve(exit);
  }

  function kill(exitCode: number): void {
    const changed = new Map([...reported].map(([path, bytes]) => [`${WORKSPACE}/${path}`, bytes]));
    end({ exitCode, changed, folders: launch.folders, inputRead: 0, outOfMemory: false });
  }

  const services: Services = {
    readInput: () => streams.read(),
    awaitPermission: (url) => options.awaitPermission(url),
    compile: (source) => options.compile(source),
    loadPackage: (name) => options.loadPackage(name),
    async request({ url, method, headers, body }) {
      hasRequested = true;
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
      case 'needs-input':
        // A second start would send the requests again.
        if (!hasRequested && !launch.input) return end(undefined);
        await streams.write([{ stream: 'stderr', data: encodeText(READ_AFTER_REQUEST) }]);
        return kill(1);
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
  else worker.send({ type: 'launch', launch });
  return ended.promise.finally(() => {
    running = false;
    terminal.signal?.removeEventListener('abort', onAbort);
    worker.terminate();
  });
}
