/** The code that `build/loop-guard.ts` puts into a page's scripts, and that `runtime/loop-guard.ts` answers. */

/** A global that counts down the steps until the next check. */
export const FUEL = '__easelFuel';
/** A global function that throws if the page has to stop, and otherwise returns nothing. */
export const CHECK = '__easelCheck';
/** A local that counts the turns in a batch, and is zero when the batch is full. */
const TURNS = '__easelTurns';

/** Neither is ever truthy, and both do nothing where the globals are absent, as in a worker. */
const step = (site: string): string => `typeof ${FUEL}=="number"&&--${FUEL}<0&&${CHECK}(${site})`;
const afterBatch = (site: string): string => `!${TURNS}&&typeof ${FUEL}=="number"&&${CHECK}(${site})`;

/**
 * The texts to insert. `site` tells one place in a script from the others. None needs a closing part, so labels, a
 * following `else` and automatic semicolons keep their meaning.
 */
export const INSERTS = {
  beforeLoopBody: (site: string) => ` if(${step(site)});else `,
  beforeStatements: (site: string) => `;${step(site)};`,
  beforeArrowResult: (site: string) => ` ${step(site)}?0:`,

  // A call in a hot loop halves its speed, even if it is rarely made. These run a loop in batches inside a second loop,
  // which makes the call: `for (let i = 0; i < n; i++)` becomes, in short,
  // `for (let i = 0; batchWasFull; check()) for (; batchHasRoom && i < n; i++)`.
  beforeWhile: (site: string) => ` for(var ${TURNS}=0;!${TURNS};${afterBatch(site)})`,
  beforeFor: () => ` if(${TURNS}=0)var ${TURNS};else `,
  afterDeclaration: (site: string) => `;!${TURNS};${afterBatch(site)})for(`,
  beforeTest: () => ` (${TURNS}=${TURNS}+1&1023)!==0&&`,
};

const INSERTED = new RegExp(
  Object.values(INSERTS)
    .map((insert) => insert('\\d{1,}').replace(/[()?+]/g, '\\$&'))
    .join('|'),
  'g',
);

export const withoutSteps = (code: string): string => code.replace(INSERTED, '');
