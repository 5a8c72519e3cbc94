import type { KatexOptions } from 'katex';
import { LIMITS } from './limits';

const DEFINITION = /\\(?:[egx]?def|(?:re)?newcommand|providecommand)(?![a-zA-Z])/;
/** KaTeX makes as many columns as `alignat` asks for, so an environment must show its name and a small number. */
const UNBOUNDED_ENVIRONMENT =
  /\\begin(?![a-zA-Z]|\s*\{(?!align(?:ed)?at)[a-zA-Z*]+\}|\s*\{align(?:ed)?at\*?\}\s*\{\s*\d{1,2}\s*\})/;
const MAX_TOKENS = 4 * LIMITS.formula;

/** A macro can multiply its text. KaTeX asks of every token whether it is a macro, which is where they are counted. */
function countingMacros(): KatexOptions['macros'] {
  let tokens = 0;
  return new Proxy(
    { '\\label': '\\@secondoftwo{#1}{}' },
    {
      getOwnPropertyDescriptor(macros, name): PropertyDescriptor | undefined {
        if (++tokens > MAX_TOKENS) throw new Error('The formula is too long once its macros are expanded.');
        return Reflect.getOwnPropertyDescriptor(macros, name);
      },
    },
  );
}

/**
 * Formulas are untrusted: they get no links, images, attributes or page-sized boxes. Throws for one that would take
 * long to typeset. The options serve one formula.
 */
export function katexOptions(tex: string, displayMode: boolean): KatexOptions {
  if (tex.length > LIMITS.formula)
    throw new Error(`A formula may have ${LIMITS.formula} characters at most.`);
  if (UNBOUNDED_ENVIRONMENT.test(tex))
    throw new Error('An environment needs a plain name, and may have 99 pairs of columns at most.');
  return {
    displayMode,
    trust: false,
    strict: 'ignore',
    maxSize: 20,
    maxExpand: DEFINITION.test(tex) ? 100 : 1000,
    throwOnError: true,
    macros: countingMacros(),
  };
}

/** A formula as it is copied. */
export function formulaSource(tex: string, display: boolean): string {
  return display ? `$$${tex}$$` : `$${tex}$`;
}
