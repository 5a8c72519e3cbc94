import { defineCommand, type Command } from 'just-bash/browser';
import createJq, { type Jq, type StreamOperations } from 'virtual:jq';
import type { Bytes } from '$lib/base/bytes';
import { failure, type ExecResult } from '../library';
import type { Context } from './common/options';

/** The status of a program that aborts. */
const ABORTED = 134;
const USES_MODULES = /\b(import|include)\s*"|modulemeta/;

async function start(module: WebAssembly.Module, ctx: Context): Promise<Jq> {
  return new Promise((resolve, reject) => {
    createJq({
      thisProgram: 'jq',
      environment: Object.entries(ctx.exportedEnv ?? {}).map(([name, value]) => `${name}=${value}`),
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports).then((instance) => {
          const heap = Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory);
          // The worker's memory budget would otherwise count this heap, and keep it, after jq has ended.
          Object.assign(heap ?? {}, { temporary: true });
          receive(instance);
        }, reject);
      },
    }).then(resolve, reject);
  });
}

/** jq cannot wait for a file, so it is first given each one that an argument names, and any modules. */
async function copyFiles({ FS }: Jq, args: string[], { fs, cwd, env }: Context): Promise<void> {
  async function copy(path: string): Promise<void> {
    const entry = await fs.stat(path).catch(() => undefined);
    if (!entry || /^\/dev\/(?!fd\/)/.test(path)) return;
    FS.mkdirTree(entry.isFile ? path.slice(0, path.lastIndexOf('/')) : path);
    if (entry.isFile) FS.writeFile(path, await fs.readFileBuffer(path));
  }
  FS.mkdirTree(cwd);
  FS.chdir(cwd);
  for (const arg of [...args, `${env.get('HOME')}/.jq`]) await copy(fs.resolvePath(cwd, arg));
  if (args.some((arg) => USES_MODULES.test(arg) || /^(-[a-zA-Z]*f|--from-file$)/.test(arg))) {
    for (const path of fs.getAllPaths()) if (/\.(jq|json)$/.test(path)) await copy(path);
  }
}

function connect({ FS }: Jq, fd: number, operations: StreamOperations): void {
  const stream = FS.getStream(fd);
  stream.stream_ops = operations;
  // For the same stream under a name, such as /dev/stdin.
  FS.registerDevice(stream.node.rdev, operations);
}

async function run(module: WebAssembly.Module, args: string[], ctx: Context): Promise<ExecResult> {
  const jq = await start(module, ctx);
  await copyFiles(jq, args, ctx);

  let position = 0;
  connect(jq, 0, {
    read(_, heap, offset, length) {
      // Only now, since a look at `stdin` may ask the user to type it.
      const bytes = String(ctx.stdin).slice(position, position + length);
      for (let index = 0; index < bytes.length; index++) heap[offset + index] = bytes.charCodeAt(index);
      position += bytes.length;
      return bytes.length;
    },
  });
  const output = { stdout: '', stderr: '' };
  for (const [index, name] of (['stdout', 'stderr'] as const).entries()) {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    connect(jq, index + 1, {
      write(_, heap, offset, length) {
        output[name] += decoder.decode(heap.subarray(offset, offset + length), { stream: true });
        if (output[name].length > ctx.limits.maxOutputSize) throw new Error('the output is too large');
        return length;
      },
    });
  }

  try {
    const exitCode = jq.callMain([...args]);
    return { ...output, exitCode };
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    const cause = 'jq: aborted: a value is too large or too deeply nested';
    return { ...failure(output.stderr + cause, ABORTED), stdout: output.stdout };
  }
}

/** This build of jq knows no time zone but the browser's. */
function checkZone({ exportedEnv }: Context): void {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if ((exportedEnv?.TZ ?? timeZone) !== timeZone)
    throw new Error(`local time is known only for ${timeZone}; use date for other zones`);
}

/** jq itself, as WebAssembly. Each call has a new instance, so that none inherits options, variables or a crash. */
export function jqCommand(loadWasm: () => Promise<Bytes>): Command {
  let module: WebAssembly.Module | undefined;
  return defineCommand('jq', async (args, ctx) => {
    if (args.some((arg) => arg.includes('localtime'))) checkZone(ctx);
    module ??= await WebAssembly.compile(await loadWasm());
    return run(module, args, ctx);
  });
}
