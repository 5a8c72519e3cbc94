import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';
import { EXPORTS, PATCHES } from './patches.ts';

const ID = '\0just-bash';
const BUNDLE = fileURLToPath(new URL('../../node_modules/just-bash/dist/bundle/browser.js', import.meta.url));

/** Serves `just-bash/browser` with the patches applied. A patch that no longer fits fails the build. */
export function justBash(): Plugin {
  return {
    name: 'just-bash',
    enforce: 'pre',
    resolveId(source, importer) {
      if (importer === ID) return this.resolve(source, BUNDLE);
      return source === 'just-bash/browser' ? ID : null;
    },
    load(id) {
      if (id !== ID) return null;
      let code = readFileSync(BUNDLE, 'utf8');
      for (const [name, edits] of Object.entries(PATCHES)) {
        for (const [before, after] of edits) {
          const parts = code.split(before);
          if (parts.length !== 2)
            this.error(`The patch "${name}" fits ${parts.length - 1} places: ${before}`);
          code = parts.join(after.replaceAll('…', () => before));
        }
      }
      return `${code}\n${EXPORTS}`;
    },
  };
}
