import { fileURLToPath } from 'node:url';

/** Tells dependency-cruiser where `$lib` is. It reads aliases only in the form of a webpack configuration. */
export default { resolve: { alias: { $lib: fileURLToPath(new URL('../src/lib', import.meta.url)) } } };
