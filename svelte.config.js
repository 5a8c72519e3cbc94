import { adapter } from './scripts/adapter.js';
import { sourceFingerprint } from './scripts/fingerprint.js';

/** @type {import('@sveltejs/kit').Config} */
export default {
  compilerOptions: {
    // Kit's generated root component uses syntax that Svelte has deprecated.
    warningFilter: (warning) => !warning.filename?.includes('.svelte-kit'),
  },
  kit: {
    adapter: adapter(),
    router: { type: 'hash' },
    version: { name: sourceFingerprint() },
    // src/lib/ui/shell/updates.ts registers it, after the first paint.
    serviceWorker: { register: false },
    csp: {
      mode: 'hash',
      directives: {
        'default-src': ['self'],
        'script-src': ['self', 'wasm-unsafe-eval'],
        'worker-src': ['self', 'blob:'],
        // The editor and typeset math write their own styles.
        'style-src': ['self', 'unsafe-inline'],
        // A remote image would let a reply carry text out in its address.
        'img-src': ['self', 'blob:', 'data:'],
        'media-src': ['self', 'blob:', 'data:'],
        'font-src': ['self', 'data:'],
        'frame-src': ['self'],
        // The user's model server can be anywhere.
        'connect-src': ['*', 'blob:', 'data:'],
        'object-src': ['none'],
        'base-uri': ['none'],
        'form-action': ['none'],
      },
    },
  },
};
