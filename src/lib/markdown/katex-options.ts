import type { KatexOptions } from 'katex';
import { LIMITS } from './limits';

const DEFINITION = /\\(?:[egx]?def|(?:re)?newcommand|providecommand)(?![a-zA-Z])/;

/**
 * Formulas are untrusted: they get no links, images, attributes or page-sized boxes. Throws for one that would take
 * long to typeset.
 */
export function katexOptions(tex: string, displayMode: boolean): KatexOptions {
  if (tex.length > LIMITS.formula)
    throw new Error(`A formula may have ${LIMITS.formula} characters at most.`);
  const defines = DEFINITION.test(tex);
  // Such a macro can double its text each time that it is expanded.
  if (defines && /(#\d)(?:(?!\\(?:def|newcommand))[^])*\1/.test(tex))
    throw new Error('A macro may use each of its parameters once.');
  return {
    displayMode,
    trust: false,
    strict: 'ignore',
    maxSize: 20,
    maxExpand: defines ? 100 : 1000,
    throwOnError: true,
    macros: { '\\label': '\\@secondoftwo{#1}{}' },
  };
}

/** A formula as it is copied. */
export function formulaSource(tex: string, display: boolean): string {
  return display ? `$$${tex}$$` : `$${tex}$`;
}
