import { StringDecoder } from 'string_decoder';
import { failByName } from '../system/errors';
import { timerFunctions } from '../system/event-loop';
import { assert, strictAssert } from '../builtins/assert/assert';
import { Buffer } from '../system/buffer';
import { nodeConsole } from '../builtins/console';
import { fs, fsPromises } from '../builtins/fs/fs';
import { BUILTIN_NAMES, type BuiltinName } from './builtin-names';
import { path } from '../builtins/path';
import { process } from '../builtins/process';
import { readline, readlinePromises } from '../builtins/readline';
import { events, nodeCrypto, os, stream, streamPromises, timerPromises } from '../builtins/small-modules';
import { test } from '../builtins/test/test';
import { url } from '../builtins/url';
import { util } from '../builtins/util';

const MODULES: Record<Exclude<BuiltinName, 'module'>, object> = {
  assert,
  'assert/strict': strictAssert,
  buffer: { Buffer, Blob, atob, btoa },
  console: nodeConsole,
  crypto: nodeCrypto,
  events,
  fs,
  'fs/promises': fsPromises,
  os,
  path,
  'path/posix': path,
  perf_hooks: { performance },
  process,
  readline,
  'readline/promises': readlinePromises,
  stream,
  'stream/promises': streamPromises,
  string_decoder: { StringDecoder },
  test,
  timers: timerFunctions,
  'timers/promises': timerPromises,
  url,
  util,
};

const guarded = new Map<string, object>([['process', process]]);

/** `createRequire` is the loader's part of `node:module`. */
export function builtin(name: string, createRequire: (from: string | URL) => object): object {
  if (name === 'module') return failByName(name, { createRequire, builtinModules: BUILTIN_NAMES });
  if (!guarded.has(name)) guarded.set(name, failByName(name, MODULES[name as keyof typeof MODULES]));
  return guarded.get(name) as object;
}
