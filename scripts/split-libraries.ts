import type { Plugin } from 'vite';

/** Lets the bundler leave out of the first screen the parts of Yjs and Svelte that it does not use. */
export function splitLibraries(): Plugin {
  return {
    name: 'split-libraries',
    apply: 'build',
    // Yjs is published as one module, which cannot be split, so undo for the editor would load with every page.
    config: () => ({ resolve: { alias: [{ find: /^yjs$/, replacement: 'yjs/src/index.js' }] } }),
    // Kit's router destructures the whole `svelte` module, which keeps every export of it.
    transform: {
      filter: { id: /@sveltejs[\\/]kit[\\/]src[\\/]runtime[\\/]client[\\/]client\.js$/ },
      handler: (code) => ({
        code: code.replace('{ onMount, tick } = svelte;', 'onMount = svelte.onMount, tick = svelte.tick;'),
        map: null,
      }),
    },
  };
}
