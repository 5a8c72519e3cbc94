/** The code that `build/loop-guard.ts` puts into a page's scripts, and that `runtime/loop-guard.ts` answers. */

/** A global that counts down the steps until the next check. */
export const FUEL = '__easelFuel';
/** A global function that throws if the page has to stop, and otherwise returns nothing. */
export const CHECK = '__easelCheck';

/**
 * An expression that is never truthy, and does nothing where the globals are absent, as in a worker. `site` tells it
 * from the other steps of its script.
 */
export const step = (site: number): string => `typeof ${FUEL}=="number"&&--${FUEL}<0&&${CHECK}(${site})`;

/**
 * How a step goes before each kind of code. None needs anything after that code, so labels, a following `else` and
 * automatic semicolons keep their meaning.
 */
export const BEFORE = {
  statement: (code: string): string => ` if(${code});else `,
  expression: (code: string): string => ` ${code}?0:`,
  functionBody: (code: string): string => `;${code};`,
};

const escaped = (text: string): string => text.replace(/[()?]/g, '\\$&');
const INSERTED = new RegExp(
  Object.values(BEFORE)
    .map((form) => escaped(form(step(1))).replace('1', '\\d+'))
    .join('|'),
  'g',
);

export const withoutSteps = (code: string): string => code.replace(INSERTED, '');
