/* These packages are copies of Node's own modules, and so have their types. */
declare module 'readable-stream' {
  export { Readable, Stream, Writable } from 'node:stream';
}

declare module 'path-browserify' {
  import { posix } from 'node:path';
  export default posix;
}

declare module 'process/browser.js' {
  const process: { nextTick: unknown };
  export default process;
}
