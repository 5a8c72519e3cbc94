import type { Plugin } from 'vite';

const PAGE = /\/src\/routes\/.*\+\w+\.svelte$/;

/** Kit compiles every page for a server too, though the hash router renders none there. Empty ones build far sooner. */
export function noServerPages(): Plugin {
  return {
    name: 'no-server-pages',
    apply: 'build',
    enforce: 'pre',
    applyToEnvironment: ({ config }) => config.consumer === 'server',
    load: { filter: { id: PAGE }, handler: () => '' },
  };
}
