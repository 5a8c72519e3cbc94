import { StringDecoder } from 'string_decoder';
import { failByName } from '../process/errors';
import { timerFunctions } from '../process/event-loop';
import { assert, strictAssert } from './assert/assert';
import { Buffer } from './buffer';
import { nodeConsole } from './console';
import { fs, fsPromises } from './fs/fs';
import { BUILTIN_NAMES, type BuiltinName } from './names';
import { path } from './path';
import { process } from './process';
import { readline, readlinePromises } from './readline';
import { events, nodeCrypto, os, stream, streamPromises, timerPromises } from './small-modules';
import { test } from './test/test';
import { url } from './url';
import { util } from './util';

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
