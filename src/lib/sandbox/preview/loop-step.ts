/** The code that `build/loop-guard.ts` puts into a page's scripts, and that `runtime/loop-guard.ts` answers. */

/** A global that counts down the steps until the next check. */
export const FUEL = '__easelFuel';
/** A global function that throws if the page has to stop, and otherwise returns nothing. */
export const CHECK = '__easelCheck';
/** A global function that puts steps into code which the page has as text. */
export const GUARD_TEXT = '__easelGuardText';
/** A local that counts the turns in a batch, and is zero when the batch is full. */
const TURNS = '__easelTurns';

/** Neither is ever truthy, and both do nothing where the globals are absent, as in a worker. */
const step = (site: string): string => `typeof ${FUEL}=="number"&&--${FUEL}<0&&${CHECK}(${site})`;
const afterBatch = (site: string): string => `!${TURNS}&&typeof ${FUEL}=="number"&&${CHECK}(${site})`;

/**
 * The texts to insert. `site` tells one place in a script from the others. No step needs a closing part, so labels, a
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

  // These go around the code that is given to `eval` or `Function`, and into its loops.
  beforeText: () => ` (typeof ${GUARD_TEXT}=="function"?${GUARD_TEXT}:x=>x)((`,
  afterText: () => `/*${GUARD_TEXT}*/))`,
  beforeTestInText: (site: string) => ` ${step(site)},`,
};

const INSERTED = new RegExp(
  Object.values(INSERTS)
    .map((insert) => insert('\\d{1,}').replace(/[()?+*]/g, '\\$&'))
    .join('|'),
  'g',
);

export const withoutSteps = (code: string): string => code.replace(INSERTED, '');

const QUOTED = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|`[^`\\]*(?:\\[^][^`\\]*)*`/;
const COMMENT = /\/\/.*|\/\*[^]*?\*\//;
const UP_TO_TEST = /(?<![\w$.])(while\s*\((?!\s*\))|for\s*\((?:[^;()"'`/]|\([^;()]*\))*;)/;
/** Strings and comments are matched only to be passed over. */
const LOOP_HEAD = new RegExp([QUOTED, COMMENT, UP_TO_TEST].map(({ source }) => source).join('|'), 'g');

/** The frame has no parser, so this finds only `while`, and `for` with a plain start. Other values pass through. */
export function withSteps(code: unknown): unknown {
  if (typeof code !== 'string') return code;
  return code.replace(LOOP_HEAD, (text, head: string | undefined, at: number) => {
    if (!head) return text;
    const lacksTest = /^\s*;/.test(code.slice(at + head.length));
    return head + INSERTS.beforeTestInText(String(at)) + (lacksTest ? 'true' : '');
  });
}
