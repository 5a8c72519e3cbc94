// prettier-ignore
export const BUILTIN_NAMES = [
  'assert', 'assert/strict', 'buffer', 'console', 'crypto', 'events', 'fs', 'fs/promises', 'module', 'os', 'path',
  'path/posix', 'perf_hooks', 'process', 'readline', 'readline/promises', 'stream', 'stream/promises',
  'string_decoder', 'test', 'timers', 'timers/promises', 'url', 'util',
] as const;

export type BuiltinName = (typeof BUILTIN_NAMES)[number];

/** The rest of Node's modules, so that an error does not call them packages. */
// prettier-ignore
export const OTHER_NODE_MODULES = [
  'async_hooks', 'child_process', 'cluster', 'constants', 'dgram', 'diagnostics_channel', 'dns', 'domain', 'http',
  'http2', 'https', 'inspector', 'net', 'path', 'punycode', 'querystring', 'repl', 'stream', 'tls', 'tty', 'util',
  'v8', 'vm', 'wasi', 'worker_threads', 'zlib',
];
