import { EventEmitter } from 'events';
import { inspect } from 'node-inspect-extracted';
import { codedError, unsupported } from '../system/errors';
import { nextTick } from '../system/event-loop';
import { ENDED, write } from '../system/parent';
import { scriptTime as now } from '../system/replay';
import { tidyTrace } from '../system/stack';
import { stderr, stdin, stdout } from '../system/stdio';
import { volume } from '../system/volume';
import { NODE_VERSION, type TestProgress } from '../protocol';
import { path } from './path';

const EXEC_PATH = '/usr/bin/node';
/** They fail by name. Any other missing member is undefined, since libraries test for some. */
// prettier-ignore
const MISSING = [
  'abort', 'binding', 'cpuUsage', 'dlopen', 'getuid', 'kill', 'loadEnvFile', 'memoryUsage', 'resourceUsage', 'umask',
];

export const lifecycle = {
  onExit(_exitCode: number, _tests?: TestProgress): void {},
  /** When nothing is left to do, the first of these is taken and called, and may give the process more to do. */
  onIdle: [] as (() => void)[],
  /** Takes an uncaught error in place of ending the process, while a test runs. */
  catcher: undefined as ((error: unknown) => void) | undefined,
};

const nanoseconds = (): bigint => BigInt(Math.round(now() * 1e6));

function hrtime([seconds, rest]: [number, number] = [0, 0]): [number, number] {
  const elapsed = Number(nanoseconds()) - seconds * 1e9 - rest;
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}

export const process = Object.assign(new EventEmitter(), {
  argv: [EXEC_PATH],
  argv0: 'node',
  execArgv: [],
  execPath: EXEC_PATH,
  title: 'node',
  pid: 1,
  platform: 'linux',
  arch: 'x64',
  version: NODE_VERSION,
  versions: { node: NODE_VERSION.slice(1) },
  release: { name: 'node' },
  env: new Proxy<Record<string, string>>(
    {},
    { set: (env, name, value) => Reflect.set(env, name, String(value)) },
  ),
  exitCode: undefined as number | undefined,
  stdin,
  stdout,
  stderr,
  nextTick,
  hrtime: Object.assign(hrtime, { bigint: nanoseconds }),
  uptime: () => now() / 1000,
  cwd: () => volume.cwd,
  chdir(folder: string): void {
    if (!volume.find(path.resolve(folder))?.children)
      throw codedError('ENOENT', `ENOENT: no such file or directory, chdir '${volume.cwd}' -> '${folder}'`);
    volume.cwd = path.resolve(folder);
  },
  emitWarning: (warning: string | Error) =>
    write('stderr', `Warning: ${Object(warning).message ?? warning}\n`),
  exit(code?: number): never {
    exit(code);
    throw ENDED;
  },
});

for (const name of MISSING) {
  Reflect.set(process, name, () => {
    throw unsupported(`process.${name}`);
  });
}
Object.defineProperty(process, 'default', { value: process });

let exiting = false;

export function exit(code = process.exitCode): void {
  process.exitCode = code;
  if (!exiting) {
    exiting = true;
    try {
      process.emit('exit', code ?? 0);
    } catch (error) {
      if (error !== ENDED) crash(error);
    }
  }
  lifecycle.onExit(Number(process.exitCode ?? 0) & 0xff);
}

export function describeError(error: unknown): string {
  tidyTrace(error);
  return error instanceof Error ? inspect(error) : `Uncaught ${inspect(error)}`;
}

function crash(error: unknown): void {
  write('stderr', `${describeError(error)}\n`);
  exit(1);
}

/** `promise` is given for a rejection that nothing handles. */
export function reportUncaught(error: unknown, promise?: Promise<unknown>): void {
  if (error === ENDED) return;
  try {
    if (promise && process.emit('unhandledRejection', error, promise)) return;
    if (process.emit('uncaughtException', error, promise ? 'unhandledRejection' : 'uncaughtException'))
      return;
    (lifecycle.catcher ?? crash)(error);
  } catch (second) {
    if (second !== ENDED) crash(second);
  }
}
