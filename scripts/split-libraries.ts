import type { Plugin } from 'vite';

const DESTRUCTURING = '{ onMount, tick } = svelte;';

/** Lets the bundler leave out of the first screen the parts of Yjs and Svelte that it does not use. */
export function splitLibraries(): Plugin {
  let replaced = false;
  return {
    name: 'split-libraries',
    apply: 'build',
    // Yjs is published as one module, which cannot be split, so undo for the editor would load with every page.
    config: () => ({ resolve: { alias: [{ find: /^yjs$/, replacement: 'yjs/src/index.js' }] } }),
    // Kit's router destructures the whole `svelte` module, which keeps every export of it.
    transform: {
      filter: { id: /@sveltejs[\\/]kit[\\/]src[\\/]runtime[\\/]client[\\/]client\.js$/ },
      handler(code) {
        if (!code.includes(DESTRUCTURING)) return null;
        replaced = true;
        return {
          code: code.replace(DESTRUCTURING, 'onMount = svelte.onMount, tick = svelte.tick;'),
          map: null,
        };
      },
    },
    // This is checked at the end, so that the build also fails if the router's file has moved.
    buildEnd(error) {
      if (!error && !replaced && this.environment.config.consumer === 'client')
        this.error(`SvelteKit's router no longer has "${DESTRUCTURING}". Update scripts/split-libraries.ts.`);
    },
  };
}
