import type { Plugin } from 'vite';
import { BUNDLE, editedBundle } from './patches.ts';

const ID = '\0just-bash';
const ZLIB = '\0just-bash-zlib';

/** The bundle imports this from Node, although it is meant for browsers. */
const NO_ZLIB = `
export const constants = {};
export function gzipSync() { throw new Error('compressed files are not supported; use gunzip first'); }
export { gzipSync as gunzipSync };`;

/** Serves `just-bash/browser` with the edits applied. */
export function justBash(): Plugin {
  return {
    name: 'just-bash',
    enforce: 'pre',
    resolveId(source, importer) {
      if (importer === ID) return source === 'node:zlib' ? ZLIB : this.resolve(source, BUNDLE);
      return source === 'just-bash/browser' ? ID : null;
    },
    load: (id) => (id === ID ? editedBundle() : id === ZLIB ? NO_ZLIB : null),
  };
}
