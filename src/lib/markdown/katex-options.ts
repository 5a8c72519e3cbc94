import type { KatexOptions } from 'katex';

/** Formulas are untrusted: they get no links, images, attributes or page-sized boxes. */
export const KATEX_OPTIONS: KatexOptions = {
  trust: false,
  strict: 'ignore',
  maxSize: 20,
  throwOnError: true,
};
